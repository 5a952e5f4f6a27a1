// Entities that switch themselves and others during a pass.
import { Entity, Script } from 'playcanvas';

const log = (line) => console.log(line);

function make(name, parent, ...scripts) {
    const entity = new Entity(name);
    parent?.addChild(entity);
    if (scripts.length) entity.addComponent('script');
    for (const script of scripts) entity.script.create(script);
    return entity;
}

const plans = new Map();

class Probe extends Script {
    update() {
        log(this.entity.name);
        const plan = plans.get(this.entity.name);
        plans.delete(this.entity.name);
        plan?.();
    }
}

export class Main extends Script {
    tick = 0;

    initialize() {
        this.all = [...'ABCD'].map((name) => make(name, this.entity, Probe));
    }

    update() {
        const [a, b, c, d] = this.all;
        const set = (...changes) => () => changes.forEach(([entity, on]) => { entity.enabled = on; });
        log(`-- tick ${++this.tick}`);
        if (this.tick === 1) plans.set('B', set([b, false], [b, true]));
        if (this.tick === 2) plans.set('C', set([a, false], [a, true], [b, false]));
        if (this.tick === 3) plans.set('C', set([c, false], [b, true]));
        if (this.tick === 4) plans.set('D', set([c, true], [a, false], [b, false], [c, false], [d, false], [a, true]));
        if (this.tick === 5) plans.set('A', () => { a.remove(); set([d, true])(); });
        if (this.tick === 7) set([a, false], [a, true])();
    }
}
