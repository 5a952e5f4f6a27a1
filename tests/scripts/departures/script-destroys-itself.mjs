// this.destroy() ends one script, and a class's own destroy method is left alone.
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

class Own extends Script {
    initialize() { this.on('destroy', () => log('Own destroy')); }
    destroy() { log('its own method'); }
}

export class Main extends Script {
    initialize() {
        plans.set('E postInitialize', (script) => script.destroy());
        const e = make('E', this.entity, Probe, Own);
        e.script.own.destroy();
        log(e.script.has('probe'), e.script.destroy('own'), e.enabled);
    }
}
