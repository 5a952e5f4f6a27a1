import { partsOf, registerComponentKind } from '../component_kinds.mjs';
import { LAYERID_WORLD } from '../constants.mjs';
import { BoundingBox, Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER, PARTS } from '../symbols.mjs';
import { primitives } from './columns.mjs';
import { Component, registerColumnsKind } from './component.mjs';
import { addUser, defaultMaterial, materialOf, paint, StandardMaterial } from './material.mjs';

/** @import { Entity } from '../entity.mjs' */

const SHAPES = ['box', 'sphere', 'capsule', 'cylinder', 'cone', 'plane'];

/**
 * @typedef {object} Look
 * @property {boolean} enabled
 * @property {boolean} empty Whether it has no shape.
 * @property {StandardMaterial | undefined} material Undefined until the one from the game file is asked for.
 * @property {boolean} [hidden]
 * @property {Record<string, any>} [parameters]
 * @property {MeshInstance} [instance]
 */

/** The one thing that a render component draws. Few scripts ask for it, so the component keeps its values. */
class MeshInstance {
    #render;

    /** @param {RenderComponent} render */
    constructor(render) {
        this.#render = render;
        this.node = render.entity;
    }

    get material() {
        return this.#render.material;
    }

    set material(material) {
        this.#render.material = material;
    }

    get visible() {
        return !this.#render[INNER].hidden;
    }

    set visible(visible) {
        this.#render[INNER].hidden = !visible;
        showOrHide(this.#render);
    }

    /** Its bounds in the world. */
    get aabb() {
        const half = (/** @type {string} */ side) => primitives.number(this.node, side, 0) / 2;
        const flat = primitives.get(this.node, 'kind') === 'plane';
        const local = new BoundingBox(new Vec3(), new Vec3(half('width'), flat ? 0 : half('height'), half('depth')));
        const bounds = new BoundingBox();
        bounds.setFromTransformedAabb(local, this.node.getWorldTransform());
        return bounds;
    }

    /** Overrides the material for this entity alone. @param {string} name @param {any} value */
    setParameter(name, value) {
        paint(this.node, this.material, Object.assign(this.#render[INNER].parameters ??= {}, { [name]: value }));
    }

    /** @param {string} name */
    getParameter(name) {
        const data = this.#render[INNER].parameters?.[name];
        return data === undefined ? undefined : { data };
    }

    /** @param {string} name */
    deleteParameter(name) {
        delete this.#render[INNER].parameters?.[name];
        paint(this.node, this.material, this.#render[INNER].parameters);
    }
}

/** @param {RenderComponent} render */
function showOrHide(render) {
    const { enabled, empty, hidden } = render[INNER];
    primitives.set(render.entity, 'visible', enabled && !empty && !hidden);
}

/** Draws a primitive shape: `entity.render`. @extends {Component<Look>} */
export class RenderComponent extends Component {
    /** @param {Entity} entity */
    constructor(entity) {
        super(entity, { enabled: primitives.get(entity, 'visible'), empty: false, material: undefined });
    }

    /** @returns {boolean} */
    get enabled() {
        return this[INNER].enabled;
    }

    set enabled(enabled) {
        this[INNER].enabled = Boolean(enabled);
        showOrHide(this);
    }

    /** 'asset' stands for no shape, as it does in PlayCanvas until there is an asset. @returns {string} */
    get type() {
        return this[INNER].empty ? 'asset' : primitives.get(this.entity, 'kind');
    }

    set type(type) {
        if (type === this.type) return;
        if (type === 'torus') natives.lacks("render type 'torus'");
        if (type !== 'asset' && !SHAPES.includes(type)) {
            throw new TypeError(`there is no render type '${type}'; ${natives.suggest(String(type), SHAPES)}`);
        }
        const { entity } = this, resized = !this[INNER].empty;
        this[INNER].empty = type === 'asset';
        if (type !== 'asset') primitives.set(entity, 'kind', type);
        primitives.set(entity, 'height', type === 'capsule' ? 2 : 1);
        if (resized) for (const side of ['width', 'depth']) primitives.set(entity, side, 1);
        showOrHide(this);
    }

    /** @returns {StandardMaterial} */
    get material() {
        const look = this[INNER];
        if (!look.material) addUser(look.material = materialOf(this.entity), this);
        return look.material;
    }

    set material(material) {
        material ??= defaultMaterial();
        if (!(material instanceof StandardMaterial)) throw new TypeError('material must be a StandardMaterial');
        const look = this[INNER];
        paint(this.entity, material, look.parameters);
        look.material?.[INNER].users.delete(this);
        addUser(look.material = material, this);
    }

    /** @returns {MeshInstance[]} */
    get meshInstances() {
        return this[INNER].empty ? [] : [this[INNER].instance ??= new MeshInstance(this)];
    }

    set meshInstances(_instances) {
        natives.lacks('custom render.meshInstances');
    }

    get asset() {
        return null;
    }

    set asset(asset) {
        if (asset) natives.lacks('render.asset');
    }

    hide() {
        for (const instance of this.meshInstances) instance.visible = false;
    }

    show() {
        for (const instance of this.meshInstances) instance.visible = true;
    }
}

Object.assign(RenderComponent.prototype, {
    castShadows: true,
    receiveShadows: true,
    layers: Object.freeze([LAYERID_WORLD]),
});

const kind = registerColumnsKind('render', RenderComponent, primitives, {
    isPresent: natives.ownPrimitive,
    start(render, { type, material }) {
        render[INNER].empty = true;
        if (material === undefined) render.material = defaultMaterial();
        if (type === undefined || type === 'asset') showOrHide(render);
    },
    end(render) {
        render[INNER].material?.[INNER].users.delete(render);
        if (partsOf(render.entity).model) partsOf(render.entity).model = undefined;
    },
    copy(source, copy) {
        const { enabled, empty, material, hidden, parameters } = source[INNER];
        copy[INNER] = { enabled, empty, material };
        if (hidden || parameters) Object.assign(copy[INNER], { hidden, parameters: { ...parameters } });
        if (material) addUser(material, copy);
        if (source.entity[PARTS].model) partsOf(copy.entity).model = copy;
    },
});

// PlayCanvas's older name for a component that draws a primitive.
registerComponentKind('model', {
    get: (entity) => entity[PARTS]?.model,
    add: (entity, options) => kind.get(entity) ? null : partsOf(entity).model = kind.add(entity, options),
    remove: kind.remove,
});
