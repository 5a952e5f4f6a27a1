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

/** The one thing that a render component draws. */
export class MeshInstance {
    /**
     * `material` is undefined while it is the one from the game file, and nobody has asked for it.
     * @type {{ material?: StandardMaterial, parameters?: Record<string, any>, hidden?: boolean }}
     */
    [INNER] = {};

    /** @param {Entity} node */
    constructor(node) {
        this.node = node;
    }

    /** @returns {StandardMaterial} */
    get material() {
        const inner = this[INNER];
        if (!inner.material) addUser(inner.material = materialOf(this.node), this);
        return inner.material;
    }

    set material(material) {
        material ??= defaultMaterial();
        if (!(material instanceof StandardMaterial)) throw new TypeError('material must be a StandardMaterial');
        const inner = this[INNER];
        paint(this.node, material, inner.parameters);
        inner.material?.[INNER].users.delete(this);
        addUser(inner.material = material, this);
    }

    get visible() {
        return !this[INNER].hidden;
    }

    set visible(visible) {
        this[INNER].hidden = !visible;
        showOrHide(this.node[PARTS]?.render);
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
        paint(this.node, this.material, Object.assign(this[INNER].parameters ??= {}, { [name]: value }));
    }

    /** @param {string} name */
    getParameter(name) {
        const data = this[INNER].parameters?.[name];
        return data === undefined ? undefined : { data };
    }

    /** @param {string} name */
    deleteParameter(name) {
        delete this[INNER].parameters?.[name];
        paint(this.node, this.material, this[INNER].parameters);
    }
}

/** @param {RenderComponent | undefined} render */
function showOrHide(render) {
    if (!render) return;
    const { enabled, empty, instance } = render[INNER];
    primitives.set(render.entity, 'visible', enabled && !empty && instance.visible);
}

/** Draws a primitive shape: `entity.render`. */
export class RenderComponent extends Component {
    /** @param {Entity} entity */
    constructor(entity) {
        super(entity);
        this[INNER] = { enabled: primitives.get(entity, 'visible'), empty: false, instance: new MeshInstance(entity) };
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
        return this[INNER].instance.material;
    }

    set material(material) {
        this[INNER].instance.material = material;
    }

    /** @returns {MeshInstance[]} */
    get meshInstances() {
        return this[INNER].empty ? [] : [this[INNER].instance];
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
        this[INNER].instance.visible = false;
    }

    show() {
        this[INNER].instance.visible = true;
    }
}

Object.assign(RenderComponent.prototype, {
    castShadows: true,
    receiveShadows: true,
    layers: Object.freeze([LAYERID_WORLD]),
});

const kind = registerColumnsKind('render', RenderComponent, primitives, {
    isPresent: natives.ownPrimitive,
    start(render) {
        render[INNER].empty = true;
        render.material = defaultMaterial();
        showOrHide(render);
    },
    end({ entity, [INNER]: { instance } }) {
        instance[INNER].material?.[INNER].users.delete(instance);
        partsOf(entity).model = undefined;
    },
    copy(source, copy) {
        const { enabled, empty, instance } = source[INNER];
        const { material, hidden, parameters } = instance[INNER];
        const twin = Object.assign(copy[INNER], { enabled, empty }).instance;
        twin[INNER] = { material, hidden, parameters: parameters && { ...parameters } };
        if (material) addUser(material, twin);
        if (source.entity[PARTS].model) partsOf(copy.entity).model = copy;
    },
});

// PlayCanvas's older name for a component that draws a primitive.
registerComponentKind('model', {
    get: (entity) => entity[PARTS]?.model,
    add: (entity, options) => kind.get(entity) ? null : partsOf(entity).model = kind.add(entity, options),
    remove: kind.remove,
});
