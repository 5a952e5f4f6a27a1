// A destroyed entity still answers, and destroying again or from a hook is harmless.
import { Entity, Script } from 'playcanvas';

const log = (line) => console.log(line);
const num = (x) => x.toFixed(3).replace(/^-(0\.000)$/, '$1');
const show = (label, ...values) => log(`${label}: ${values.map((v) => Array.from(v.data ?? v.toArray(), num).join(' ')).join(' | ')}`);

function make(name, parent, ...scripts) {
    const entity = new Entity(name);
    parent?.addChild(entity);
    if (scripts.length) entity.addComponent('script');
    for (const script of scripts) entity.script.create(script);
    return entity;
}

class Again extends Script {
    static scriptName = 'again';

    initialize() {
        this.entity.on('destroy', () => log('entity destroy'));
        this.on('destroy', () => log(`script destroy, enabled ${this.enabled}`));
        this.on('disable', () => { log('disable'); this.entity.destroy(); log('inner destroy returned'); });
        this.on('state', (on) => log(`state ${on}`));
    }
}

export class Main extends Script {
    initialize() {
        const parent = make('Parent', this.entity);
        parent.setPosition(10, 0, 0);
        const e = make('E', parent, Again);
        e.setLocalPosition(1, 2, 3);
        e.tags.add('a', 'b');
        e.health = 3;
        const script = e.script.again;
        e.destroy();
        e.destroy();
        log(`${e.name} ${e.parent} ${e.script} ${e.enabled} ${e.tags.list()} ${e.health} ${e.children.length}`);
        log(`${script.enabled} ${script.entity === e} ${this.entity.findByName('E')}`);
        e.translate(1, 0, 0);
        e.name = 'Gone';
        e.tags.remove('a');
        show(`${e.name} ${e.tags.has('a')} ${e.tags.has('b')}`, e.getPosition(), e.forward, e.clone().getLocalPosition());
    }
}
