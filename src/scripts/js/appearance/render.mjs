import { loadAssets } from '../assets/api.mjs';
import { partsOf, registerComponentKind } from '../component_kinds.mjs';
import { LAYERID_WORLD } from '../constants.mjs';
import { BoundingBox, Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER, PARTS } from '../symbols.mjs';
import { modelNodes, models, primitives, repaints, surfaces } from './columns.mjs';
import { Component, registerColumnsKind } from './component.mjs';
import { addUser, defaultMaterial, materialOf, paint, StandardMaterial } from './material.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { Columns } from './columns.mjs' */

const SHAPES = ['box', 'sphere', 'capsule', 'cylinder', 'cone', 'plane'];

/**
 * @typedef {object} Look
 * @property {Columns} columns What it shows: a primitive, a whole model, or one node of a model.
 * @property {boolean} enabled
 * @property {boolean} empty Whether it has no shape.
 * @property {StandardMaterial | undefined} material Undefined until the one from the game file is asked for.
 * @property {boolean} [hidden]
 * @property {Record<string, any>} [parameters]
 * @property {MeshInstance} [instance]
 * @property {boolean} [given] Whether a script assigned the material.
 */

/** The one thing that a render component draws. Few scripts ask for it, so the component keeps its values. */
class MeshInstance {
    #render;
    /** @type {unknown} */
    #morphs;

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
        const local = showsModel(this.#render) ? loadAssets().localBounds(this.node) : primitiveBounds(this.node);
        const bounds = new BoundingBox();
        bounds.setFromTransformedAabb(local, this.node.getWorldTransform());
        return bounds;
    }

    get morphInstance() {
        return showsModel(this.#render) ? this.#morphs ??= loadAssets().morphInstanceOf(this.node) : null;
    }

    get castShadow() {
        return this.#render.castShadows;
    }

    set castShadow(casts) {
        this.#render.castShadows = casts;
    }

    /** Overrides the material for this entity alone. @param {string} name @param {any} value */
    setParameter(name, value) {
        (this.#render[INNER].parameters ??= {})[name] = value;
        paint(this.#render, this.material);
    }

    /** @param {string} name */
    getParameter(name) {
        const data = this.#render[INNER].parameters?.[name];
        return data === undefined ? undefined : { data };
    }

    /** @param {string} name */
    deleteParameter(name) {
        delete this.#render[INNER].parameters?.[name];
        paint(this.#render, this.material);
    }
}

/** @param {Entity} entity */
function primitiveBounds(entity) {
    const half = (/** @type {string} */ side) => primitives.number(entity, side, 0) / 2;
    const flat = primitives.get(entity, 'kind') === 'plane';
    return new BoundingBox(new Vec3(), new Vec3(half('width'), flat ? 0 : half('height'), half('depth')));
}

/** @param {RenderComponent} render */
const showsModel = (render) => render[INNER].columns !== primitives;

/** @param {Entity} entity @returns {Columns | undefined} */
function columnsOf(entity) {
    natives.ownAppearance(entity);
    if (primitives.has(entity)) return primitives;
    if (entity[PARTS]?.gsplat || entity[PARTS]?.render === null) return undefined;
    return models.has(entity) || modelNodes.has(entity) ? loadAssets().columnsShowing(entity) : undefined;
}

/** @param {RenderComponent} render */
function showOrHide(render) {
    const { columns, enabled, empty, hidden } = render[INNER];
    columns.set(render.entity, 'visible', enabled && !empty && !hidden);
}

/** @param {RenderComponent} render */
const shadowColumns = (render) => showsModel(render) ? render[INNER].columns : surfaces;

/** @param {RenderComponent} render @param {string} field @param {unknown} on */
function setShadowFlag(render, field, on) {
    const columns = shadowColumns(render);
    if (!on || columns.has(render.entity)) columns.put(render.entity, field, Boolean(on));
}

/**
 * Shows a model's asset, or with null an empty primitive. Its settings stay.
 * @param {RenderComponent} render @param {unknown} asset
 */
function changeSource(render, asset) {
    const { entity, castShadows, receiveShadows, [INNER]: look } = render;
    if (asset) {
        look.columns = loadAssets().show(entity, asset, showsModel(render));
    } else {
        loadAssets().hide(entity);
        (look.columns = primitives).put(entity, 'visible', false);
    }
    surfaces.remove(entity);
    repaints.remove(entity);
    if (!look.given) look.material?.[INNER].users.delete(render);
    Object.assign(look, { empty: !asset, instance: undefined, material: look.given ? look.material : undefined });
    if (look.material) paint(render, look.material);
    Object.assign(render, { castShadows, receiveShadows });
    showOrHide(render);
}

/** Draws a primitive shape or a model: `entity.render`. @extends {Component<Look>} */
export class RenderComponent extends Component {
    /** @param {Entity} entity */
    constructor(entity) {
        const columns = columnsOf(entity) ?? primitives;
        super(entity, { columns, enabled: columns.get(entity, 'visible'), empty: false, material: undefined });
    }

    /** @returns {boolean} */
    get enabled() {
        return this[INNER].enabled;
    }

    set enabled(enabled) {
        this[INNER].enabled = Boolean(enabled);
        showOrHide(this);
    }

    /** 'asset' stands for a model, or for nothing. @returns {string} */
    get type() {
        return this[INNER].empty || showsModel(this) ? 'asset' : primitives.get(this.entity, 'kind');
    }

    set type(type) {
        if (type === this.type) return;
        if (type === 'torus') natives.lacks("render type 'torus'");
        if (type !== 'asset' && !SHAPES.includes(type)) {
            throw new TypeError(`there is no render type '${type}'; ${natives.suggest(String(type), SHAPES)}`);
        }
        if (showsModel(this)) changeSource(this, null);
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
        if (!look.material) addUser(look.material = materialOf(this), this);
        return look.material;
    }

    set material(material) {
        material ??= defaultMaterial();
        if (!(material instanceof StandardMaterial)) throw new TypeError('material must be a StandardMaterial');
        const look = this[INNER];
        paint(this, material);
        look.given = true;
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

    /** Takes an asset or its id, and gives the id. @returns {any} */
    get asset() {
        return showsModel(this) ? loadAssets().assetShown(this.entity)?.id ?? null : null;
    }

    set asset(asset) {
        if (asset || showsModel(this)) changeSource(this, asset);
    }

    /** @returns {boolean} */
    get castShadows() {
        return shadowColumns(this).get(this.entity, 'castsShadows') ?? true;
    }

    set castShadows(casts) {
        setShadowFlag(this, 'castsShadows', casts);
    }

    /** @returns {boolean} */
    get receiveShadows() {
        return shadowColumns(this).get(this.entity, 'receivesShadows') ?? true;
    }

    set receiveShadows(receives) {
        setShadowFlag(this, 'receivesShadows', receives);
    }

    hide() {
        for (const instance of this.meshInstances) instance.visible = false;
    }

    show() {
        for (const instance of this.meshInstances) instance.visible = true;
    }
}

Object.assign(RenderComponent.prototype, { layers: Object.freeze([LAYERID_WORLD]) });

const kind = registerColumnsKind('render', RenderComponent, primitives, {
    isPresent: (entity) => columnsOf(entity) !== undefined,
    start(render, { type, material }) {
        render[INNER].empty = true;
        if (material === undefined) Object.assign(render, { material: defaultMaterial() })[INNER].given = false;
        if (type === undefined || type === 'asset') showOrHide(render);
    },
    end(render) {
        render[INNER].material?.[INNER].users.delete(render);
        if (showsModel(render)) loadAssets().hide(render.entity);
        surfaces.remove(render.entity);
        repaints.remove(render.entity);
        if (partsOf(render.entity).model) partsOf(render.entity).model = undefined;
    },
    copy(source, copy) {
        const { columns, enabled, empty, material, given, hidden, parameters } = source[INNER];
        copy[INNER] = { columns, enabled, empty, material, given };
        if (hidden || parameters) Object.assign(copy[INNER], { hidden, parameters: { ...parameters } });
        if (material) addUser(material, copy);
        if (source.entity[PARTS].model) partsOf(copy.entity).model = copy;
    },
});

// PlayCanvas's older name for the same thing.
registerComponentKind('model', {
    get: (entity) => entity[PARTS]?.model,
    add: (entity, options) => kind.get(entity) ? null : partsOf(entity).model = kind.add(entity, options),
    remove: kind.remove,
});
