// What a fire does when its listeners add, remove and fire others.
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

export class Main extends Script {
    initialize() {
        const bus = new pc.EventHandler();
        const second = () => log('second');
        bus.on('a', () => { log('first'); bus.off('a', second); bus.on('a', () => log('late')); });
        bus.on('a', second);
        bus.fire('a').fire('a');

        let depth = 0;
        bus.on('b', () => { log(`outer ${depth}`); if (depth++ < 1) bus.fire('b'); });
        bus.once('b', () => log(`once ${bus.hasEvent('b')}`));
        bus.fire('b');

        bus.on('c', () => bus.off());
        const handle = bus.once('c', () => log('still called'));
        bus.fire('c');
        log(`${handle.removed} ${bus.hasEvent('a')} ${JSON.stringify({ handle })}`);

        bus.on('d', (...args) => log(args.join()));
        bus.fire('d', 1, 2, 3, 4, 5, 6, 7, 8, 9).fire('d', 1);

        const scopes = Array.from({ length: 100 }, (_, id) => ({ id }));
        const heard = [];
        function hear() { heard.push(this.id); }
        for (const scope of scopes) bus.on('e', hear, scope);
        for (const scope of scopes) if (scope.id % 25) bus.off('e', hear, scope);
        bus.on('e', hear, scopes[1]).on('f', () => log('chained'));
        bus.fire('e').fire('f');
        log(heard.join());
    }
}
