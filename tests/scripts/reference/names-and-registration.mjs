// How classes get their names, and what unregistered ones do.
import * as pc from 'playcanvas';
import { Entity, Script } from 'playcanvas';

const log = (line) => console.log(line);

function make(name, parent, ...scripts) {
    const entity = new Entity(name);
    parent?.addChild(entity);
    if (scripts.length) entity.addComponent('script');
    for (const script of scripts) entity.script.create(script);
    return entity;
}

class SpinFast extends Script {}
class Base extends Script { static scriptName = 'base'; }
class Derived extends Base {}
class Other extends Script {}
class Late extends Script {
    initialize() {
        this.update = () => log('never called');
    }
}
class Replaced extends Script {
    update() {
        log('first update');
        this.update = () => { log('second update'); this.enabled = false; };
    }
}

export class Main extends Script {
    initialize() {
        const e = make('E', this.entity, SpinFast, Base, Derived, Late, Replaced);
        log(`${['spinFast', 'base', 'derived'].map((name) => e.script[name]?.constructor.name)} ${SpinFast.scriptName}`);
        log(`${e.script.get(Base) === e.script.base} ${e.script.has(Other)} ${e.script.get(null)} ${this.entity.script.main === this}`);
        pc.registerScript(Other);
        pc.registerScript(Base);
        log(`${this.app.scripts.list().map((type) => type.scriptName)} ${this.app.scripts.has(Other)} ${this.app.scripts.get('none')}`);
        const copy = e.clone();
        log(`${copy.script.scripts.length} ${copy.script.has('spinFast')} ${copy.script.get('spinFast')} ${copy.script.destroy('spinFast')}`);
        log(`${e.script.create('missing')} ${e.script.has('missing')} ${this.app.scripts.remove('Other')}`);
        log(`${this.entity.findComponents('script').length} ${e.findComponent('script') === e.script} ${make('F').findComponent('script')}`);
        try {
            pc.createScript('create');
        } catch {
            log('reserved');
        }
    }
}
