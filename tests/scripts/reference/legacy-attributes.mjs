// Lists, objects and vectors as attributes of a createScript type.
import * as pc from 'playcanvas';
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

const Kit = pc.createScript('kit');
Kit.attributes.add('lit', { type: 'boolean', default: true });
Kit.attributes.add('sizes', { type: 'number', array: true, default: [1, 2] });
Kit.attributes.add('none', { type: 'string', array: true });
Kit.attributes.add('at', { type: 'vec3', default: [1, 2, 3] });
Kit.attributes.add('fade', { type: 'curve', default: { keys: [0, 0, 1, 2], type: pc.CURVE_LINEAR } });
Kit.attributes.add('parts', { type: 'json', array: true, schema: [{ name: 'who', type: 'entity' }, { name: 'mass', type: 'number', default: 5 }] });
Kit.extend({
    initialize() {
        const parts = this.parts.map(({ who, mass }) => `${who?.name}:${mass}`);
        show(`${this.entity.name} ${this.lit} [${this.sizes}] [${this.none}] ${this.fade.value(0.5)} ${parts}`, this.at);
    }
});

export class Main extends Script {
    initialize() {
        const e = make('E', this.entity), child = make('Child', e);
        const kit = e.addComponent('script').create(Kit, { attributes: { sizes: ['7', true], parts: [{ who: child }, { mass: 1 }] } });
        const { at } = kit;
        kit.on('attr:at', (now, before) => show(`same ${now === at}`, now, before));
        kit.at = new pc.Vec3(4, 5, 6);
        const copy = e.clone();
        copy.forEach((node) => { node.name += 'Copy'; });
        this.entity.addChild(copy);
        log(`${copy.script.kit.at === at} ${kit instanceof pc.ScriptType} ${Kit.attributes.has('at')} ${Kit.attributes.get('x')}`);
        make('ByData', this.entity).addComponent('script', { order: ['kit'], scripts: { kit: { enabled: true, attributes: { sizes: [9] } } } });
    }
}
