// Its siblings, and later subtrees, start as usual.
import { Entity, Script } from 'rondo';

const { log } = console;

function make(name, parent, ...scripts) {
    const entity = new Entity(name);
    parent?.addChild(entity);
    if (scripts.length) entity.addComponent('script');
    for (const script of scripts) entity.script.create(script);
    return entity;
}

// Logs its lifecycle, and runs the action that is planned for a line once.
const plans = new Map();
class Probe extends Script {
    note(what) {
        const line = `${this.entity.name} ${what}`;
        log(line);
        const plan = plans.get(line);
        plans.delete(line);
        plan?.(this);
    }

    initialize() {
        for (const name of ['enable', 'disable', 'destroy']) this.on(name, () => this.note(name));
        this.note('initialize');
    }

    postInitialize() { this.note('postInitialize'); }
}

export class Main extends Script {
    initialize() {
        const top = make('Top', null);
        for (const name of ['First', 'Second', 'Third']) make(name, top, Probe);
        plans.set('First initialize', (script) => script.entity.destroy());
        this.entity.addChild(top);
        this.entity.addChild(make('Later', null, Probe));
    }
}
