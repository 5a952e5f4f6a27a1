// A render component that shows a model, or one of its meshes.
import { modelNodes, models, morphs, primitives } from '../appearance/columns.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { outlineAt } from './files.mjs';
import { assetAt, registry, toAsset } from './registry.mjs';
import { makeNode, toBox, whyUnloadable } from './resources.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { Asset } from './asset.mjs' */

const MORPH_SLOTS = 16;

/** A node of one model may show the whole of another. @param {Entity} entity */
const showsNode = (entity) => modelNodes.has(entity) && models.get(entity, 'byNodes') !== false;
/** @param {Entity} entity */
const belongsToAnother = (entity) => modelNodes.has(entity) && modelNodes.get(entity, 'model') !== entity;

/** The file that an entity shows, and the nodes of it that have meshes. @param {Entity} entity */
function sourceOf(entity) {
    const isNode = showsNode(entity), holder = isNode ? modelNodes.get(entity, 'model') : entity;
    /** @type {string} */
    const path = (holder && models.get(holder, 'asset')) ?? '';
    const outline = outlineAt(path), all = outline?.nodes ?? [];
    const nodes = isNode ? [all[modelNodes.get(entity, 'node')]] : all;
    return { path, outline, isNode, nodes: nodes.filter((node) => node?.mesh >= 0) };
}

/** The columns through which an entity shows meshes, if it does. @param {Entity} entity */
export function columnsShowing(entity) {
    if (showsNode(entity)) return sourceOf(entity).nodes.length > 0 ? modelNodes : undefined;
    return models.get(entity, 'byNodes') || sourceOf(entity).outline?.type === 'gsplat' ? undefined : models;
}

/** @param {Entity} entity */
export function assetShown(entity) {
    const { path, isNode, nodes } = sourceOf(entity);
    if (!path) return null;
    return isNode ? nodes[0] && assetAt('render', path, nodes[0].mesh) : assetAt('container', path);
}

/** Whether other entities draw the nodes of its model. @param {Entity} entity */
const holdsNodes = (entity) => models.get(entity, 'byNodes') &&
    natives.childList(entity).some((child) => modelNodes.get(child, 'model') === entity);

/** Takes away what an entity shows. A node stays one, as skins and clips need it. @param {Entity} entity */
export function hide(entity) {
    const holds = holdsNodes(entity);
    if (holds || belongsToAnother(entity)) modelNodes.set(entity, 'visible', false);
    else modelNodes.remove(entity);
    if (!holds) models.remove(entity);
    morphs.remove(entity);
}

/** Starts to load what a component is given, and gives the path to show. @param {Asset} asset */
export function pathToShow(asset) {
    registry.load(asset);
    return whyUnloadable(asset) ? '' : asset.path;
}

/** @param {Entity} entity @param {string} what */
export function refuseSecondModel(entity, what) {
    throw new Error(`'${entity.name}' holds a model already, so put ${what} on a child of it`);
}

/** Returns the columns that show it. @param {Entity} entity @param {unknown} value @param {boolean} showsOne */
export function show(entity, value, showsOne) {
    const asset = toAsset(value, 'render.asset', ['render', 'container', 'model']);
    const mesh = asset[INNER].part, isTaken = models.has(entity) || (mesh !== undefined && modelNodes.has(entity));
    if (holdsNodes(entity) || (isTaken && !showsOne)) refuseSecondModel(entity, 'this render.asset');
    const path = pathToShow(asset);
    hide(entity);
    primitives.remove(entity);
    models.put(entity, 'asset', path);
    if (mesh === undefined) return models;
    models.set(entity, 'byNodes', true);
    makeNode(entity, entity, Math.max(outlineAt(path)?.nodes.findIndex((node) => node.mesh === mesh) ?? 0, 0));
    return modelNodes;
}

/** @type {Map<string, number[]>} */
const meshBounds = new Map();

/** At rest, in the entity's own space. @param {Entity} entity */
export function localBounds(entity) {
    const { path, outline, isNode, nodes } = sourceOf(entity);
    if (!isNode || !nodes[0]) return toBox(outline?.bounds ?? [0, 0, 0, 0, 0, 0]);
    const key = `${nodes[0].mesh} ${path}`;
    if (!meshBounds.has(key)) meshBounds.set(key, natives.meshBounds(path, nodes[0].mesh));
    return toBox(/** @type {number[]} */ (meshBounds.get(key)));
}

/** The weights of a mesh's morph targets. One that a script sets replaces the file's, and any clip's. */
class MorphInstance {
    /** @type {Entity} */
    [INNER];

    /** @param {Entity} entity @param {Map<string, number>} targets Each with its weight at rest. */
    constructor(entity, targets) {
        this[INNER] = entity;
        this.morph = { targets: Array.from(targets, ([name, defaultWeight]) => ({ name, defaultWeight })) };
    }

    /** The target, and the slot that has its weight or else the first free one. @param {string | number} key */
    #find(key) {
        const { targets } = this.morph, names = targets.map(({ name }) => name);
        const target = targets[typeof key === 'string' ? names.indexOf(key) : key];
        if (!target) throw new RangeError(`there is no morph target '${key}'; ${natives.suggest(String(key), names)}`);
        let slot = 0, held;
        while (slot < MORPH_SLOTS && (held = morphs.get(this[INNER], `targets${slot}`)) && held !== target.name) slot++;
        return { target, slot, isSet: held === target.name };
    }

    /** @param {string | number} key A target's name or index. */
    getWeight(key) {
        const { target, slot, isSet } = this.#find(key);
        return isSet ? morphs.number(this[INNER], `weights${slot}`) : target.defaultWeight;
    }

    /** @param {string | number} key @param {number} weight */
    setWeight(key, weight) {
        if (!Number.isFinite(weight)) throw new TypeError("a morph target's weight must be a finite number");
        let { target, slot } = this.#find(key);
        if (slot === MORPH_SLOTS) slot = this.#slotAtRest();
        morphs.put(this[INNER], `targets${slot}`, target.name);
        morphs.set(this[INNER], `weights${slot}`, weight);
    }

    #slotAtRest() {
        for (let slot = 0; slot < MORPH_SLOTS; slot++) {
            const { target } = this.#find(morphs.get(this[INNER], `targets${slot}`));
            if (morphs.get(this[INNER], `weights${slot}`) === target.defaultWeight) return slot;
        }
        throw new RangeError(`at most ${MORPH_SLOTS} of an entity's morph weights can be away from their defaults`);
    }
}

/** Null if what it shows has no morph targets. @param {Entity} entity */
export function morphInstanceOf(entity) {
    const { outline, nodes } = sourceOf(entity);
    const targets = new Map(nodes.flatMap(({ mesh, weights }) =>
        outline?.targets[mesh].map((name, index) => [name || String(index), weights[index] ?? 0]) ?? []));
    return targets.size > 0 ? new MorphInstance(entity, targets) : null;
}
