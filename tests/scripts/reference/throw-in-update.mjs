// An uncaught error costs the rest of that tick's callbacks, and nothing more.
import { Entity, Script } from 'playcanvas';

const log = (line) => console.log(line);

function make(name, parent, ...scripts) {
    const entity = new Entity(name);
    parent?.addChild(entity);
    if (scripts.length) entity.addComponent('script');
    for (const script of scripts) entity.script.create(script);
    return entity;
}

class Faulty extends Script {
    tick = 0;

    update() {
        if (++this.tick === 2) throw new Error('in update');
        if (this.tick === 6) this.entity.destroy();
    }

    postUpdate() {
        if (this.tick === 4) throw new Error('in postUpdate');
    }
}

class Witness extends Script {
    update() { log('update'); }
    postUpdate() { log('postUpdate'); }
}

export class Main extends Script {
    initialize() {
        make('Faulty', this.entity, Faulty);
        make('Witness', this.entity, Witness);
        this.app.on('update', () => log('app update'));
    }

    update() { log('-- tick'); }
}
