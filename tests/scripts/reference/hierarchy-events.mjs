// The events of adding and removing children, and the live list of them.
import { Entity, Script } from 'playcanvas';

const log = (line) => console.log(line);

function make(name, parent, ...scripts) {
    const entity = new Entity(name);
    parent?.addChild(entity);
    if (scripts.length) entity.addComponent('script');
    for (const script of scripts) entity.script.create(script);
    return entity;
}

export class Main extends Script {
    initialize() {
        const a = make('A', this.entity), b = make('B', this.entity), c = make('C', a), d = make('D', c);
        for (const e of [a, b, c, d]) {
            for (const name of ['insert', 'inserthierarchy', 'childinsert', 'remove', 'removehierarchy', 'childremove', 'destroy']) {
                e.on(name, (other) => log(`${e.name} ${name} ${other.name}`));
            }
        }
        c.reparent(b);
        log(`${d.path} ${d.graphDepth} ${d.root === this.app.root} '${this.app.root.path}'`);
        a.removeChild(c);
        b.removeChild(c);
        log(`${c.enabled} ${d.enabled} '${c.path}' ${d.path} ${d.root.name}`);
        a.addChild(c);
        a.destroy();

        const { children } = b;
        b.off();
        for (const name of 'VWX') make(name, b);
        b.insertChild(new Entity('Y'), 1);
        b.insertChild(new Entity('Z'), -1);
        b.insertChild(children[0], 99);
        log(`${children === b.children} ${children.map((e) => e.name)}`);
        while (children.length) children[0].destroy();
        log(`${b.children.length}`);
    }
}
