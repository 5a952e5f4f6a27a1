// Transforms under a parent that stretches or mirrors.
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

export class Main extends Script {
    initialize() {
        for (const scale of [[1, 2, 3], [-1, 1, 1], [2, 2, 2]]) {
            const parent = make('Parent', this.entity), e = make('E', parent);
            parent.setLocalScale(...scale);
            parent.setLocalEulerAngles(0, 30, 0);
            e.setLocalEulerAngles(20, 0, 40);
            e.setPosition(1, 2, 3);
            show(`${scale}`, e.getLocalPosition(), e.getScale(), e.forward, e.right);
            log(`${e.worldScaleSign}`);
        }
    }
}
