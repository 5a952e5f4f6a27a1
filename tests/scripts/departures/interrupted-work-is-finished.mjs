// What a throw cuts short is done at the start of the next tick.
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

const fail = () => { throw new Error('planned'); };

export class Main extends Script {
    tick = 0;

    initialize() {
        this.top = make('Top', null, Probe);
        this.child = make('Child', this.top, Probe);
    }

    update() {
        log(`-- tick ${++this.tick}`);
        if (this.tick === 1) {
            plans.set('Top initialize', fail);
            this.entity.addChild(this.top);
        } else if (this.tick === 3) {
            plans.set('Top disable', fail);
            try {
                this.top.enabled = false;
            } catch {
                log(`caught, child enabled ${this.child.enabled}`);
            }
        } else if (this.tick === 5) {
            plans.set('Top destroy', fail);
            this.top.destroy();
        } else if (this.tick === 6) {
            log(this.entity.children.length);
            this.enabled = false;
        }
    }
}
