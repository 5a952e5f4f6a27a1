// The first enable always comes, just before initialize.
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

class Early extends Probe {
    constructor(args) {
        super(args);
        this.once('enable', () => this.note('first enable'));
        this.once('state', (on) => this.note(`first state ${on}`));
    }
}

export class Main extends Script {
    initialize() { make('Live', this.entity, Early); }
}
