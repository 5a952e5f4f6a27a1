// Nothing starts under an ancestor that a hook has switched off.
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
        const top = make('Top', null), first = make('First', top, Probe), second = make('Second', top, Probe);
        make('Leaf', first, Probe);
        plans.set('First initialize', () => { top.enabled = false; });
        this.entity.addChild(top);
        log(second.enabled);
        top.enabled = true;
    }
}
