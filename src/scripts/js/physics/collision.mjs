// `entity.collision`. Each one is its entity's collider, a trigger volume, or a part of a compound above it.
import { partsOf } from '../component_kinds.mjs';
import { Quat } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER, PARTS } from '../symbols.mjs';
import * as api from './api.mjs';
import { forgetContacts, noticeContactListener, noticeListeners } from './contacts.mjs';
import { isRescaled, modelAsset, writeMesh } from './meshes.mjs';
import { defaultShape, PRIMITIVES, readShape, writeCompound, writeShape } from './shapes.mjs';
import {
    between, checkOptions, copyValues, defineFields, oneOf, requirePhysics, rotation, vectorOf,
} from './values.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { Vec3 } from '../math/index.mjs' */
/** @import { ShapeValues } from './shapes.mjs' */
/** @import { Check } from './values.mjs' */

const MAX_SIZE = 1e5;
export const size = between(1e-4, MAX_SIZE);

/** @type {Record<string, Check>} */
const FIELDS = {
    type: oneOf([...PRIMITIVES, 'compound', 'mesh']),
    enabled: Boolean,
    halfExtents: vectorOf(size),
    radius: size,
    height: between(2e-4, MAX_SIZE),
    axis: oneOf([0, 1, 2]),
    linearOffset: vectorOf(between(-MAX_SIZE, MAX_SIZE)),
    angularOffset: rotation,
    asset: modelAsset,
    renderAsset: modelAsset,
    convexHull: Boolean,
};

class CollisionComponent extends api.CollisionComponent {
    get system() {
        return api.physics.systems.collision;
    }

    getShapePosition() {
        const { entity } = this;
        return entity.getRotation().transformVector(valuesOf(this).linearOffset).add(entity.getPosition());
    }

    getShapeRotation() {
        return new Quat().mul2(this.entity.getRotation(), valuesOf(this).angularOffset);
    }
}

/** @param {CollisionComponent} collision @returns {ShapeValues} */
const valuesOf = (collision) => collision[INNER].values ??= readShape(natives.collider(collision.entity));

/**
 * The compounds that are made of other entities' shapes, with their parts and the digest of their subtree as it was
 * when those were gathered.
 * @type {Map<CollisionComponent, { digest: number, parts: Set<CollisionComponent> }>}
 */
const compounds = new Map();
let compoundsChanged = false;

/** @param {Entity} entity @returns {CollisionComponent | undefined} */
const collisionOf = (entity) => entity[PARTS]?.collision ?? undefined;

/** @param {Entity} entity */
const hasBody = (entity) => /** @type {any} */ (entity).rigidbody !== undefined;

/** @param {CollisionComponent | undefined} collision */
function gathers(collision) {
    const values = collision?.[INNER].values;
    return values?.type === 'compound' && !values.given;
}

/** The compound that an entity's shape is a part of, if any. @param {Entity} entity */
function ownerOf(entity) {
    if (compounds.size === 0 || hasBody(entity)) return undefined;
    let owner;
    for (let above = entity.parent; above; above = above.parent) {
        if (!gathers(collisionOf(above))) continue;
        owner = collisionOf(above);
        if (hasBody(above)) break;
    }
    return owner;
}

/** @param {CollisionComponent | undefined} compound */
function outdate(compound) {
    const state = compound && compounds.get(compound);
    if (!state) return;
    state.digest = NaN;
    compoundsChanged = true;
}

/** @param {CollisionComponent} collision */
const isOn = (collision) => valuesOf(collision).enabled && (collision.entity[PARTS]?.rigidbody?.enabled ?? true);

/** Those whose shapes come from models, and so follow their entities' scales. @type {Set<CollisionComponent>} */
const meshes = new Set();

/**
 * Undefined for a mesh that has no triangles.
 * @param {CollisionComponent} collision @param {Entity} body @param {Vec3} [at] @param {Quat} [turn]
 */
function shapeOf(collision, body, at, turn) {
    const values = valuesOf(collision);
    if (values.type !== 'mesh' || values.given) return writeShape(values, at, turn);
    meshes.add(collision);
    const moves = collision[INNER].aboutToMove || /** @type {any} */ (body).rigidbody?.type === 'dynamic';
    const given = writeMesh(collision, values, moves);
    return given && writeShape({ ...values, given }, at, turn);
}

/** A dynamic body cannot be a surface, so its mesh must become a hull first. @param {Entity} entity */
export function prepareToMove(entity) {
    const collision = collisionOf(entity);
    if (!collision || !meshes.has(collision)) return;
    collision[INNER].aboutToMove = true;
    try {
        refreshShape(entity);
    } finally {
        collision[INNER].aboutToMove = false;
    }
}

export function rescaleMeshes() {
    for (const collision of meshes) {
        const { entity } = collision;
        if (collisionOf(entity) !== collision || valuesOf(collision).type !== 'mesh') meshes.delete(collision);
        else if (isRescaled(collision)) refreshShape(entity);
    }
}

/** Makes the simulation agree with an entity's two components. @param {Entity} entity */
export function refreshShape(entity) {
    const collision = /** @type {CollisionComponent | undefined} */ (/** @type {any} */ (entity).collision);
    if (!collision) return;
    valuesOf(collision); // before the collider changes
    const inner = collision[INNER], owner = ownerOf(entity);
    outdate(inner.owner);
    outdate(inner.owner = owner);
    if (owner) compounds.get(owner)?.parts.add(collision);
    compoundsChanged = true; // it may be about to move under one
    if (owner) natives.removeBody(entity);
    else if (!hasBody(entity)) natives.makeTrigger(entity);

    if (gathers(collision) && !owner) {
        if (!compounds.has(collision)) compounds.set(collision, { digest: NaN, parts: new Set() });
        natives.adopt(entity);
        return outdate(collision);
    }
    natives.setCollider(entity, !owner && isOn(collision) ? shapeOf(collision, entity) : undefined);
    disband(collision);
}

/** @param {CollisionComponent} compound @param {boolean} [ending] If so, those still below it are going too. */
function disband(compound, ending) {
    const parts = compounds.get(compound)?.parts ?? [];
    compounds.delete(compound);
    for (const { entity } of parts) {
        if (!ending || !entity.isDescendantOf(compound.entity)) refreshShape(entity);
    }
}

/** The collision components below a compound that belong to it, depth first. @param {Entity} top */
function findParts(top) {
    const parts = [], pending = natives.childList(top).reverse();
    for (let entity; (entity = pending.pop());) {
        const collision = collisionOf(entity);
        if (collision && !hasBody(entity)) parts.push(collision);
        else if (gathers(collision)) continue;
        for (const child of natives.childList(entity).reverse()) pending.push(child);
    }
    return parts;
}

/** Makes a compound's shape again, if anything below it has changed. @param {CollisionComponent} compound */
export function settleCompound(compound) {
    const state = compounds.get(compound);
    if (!state) return;
    const { entity } = compound, digest = natives.subtreeDigest(entity);
    if (digest === state.digest) return;
    const former = state.parts;
    state.parts = new Set(findParts(entity));
    for (const part of former) {
        if (!state.parts.has(part)) refreshShape(part.entity);
    }

    const origin = entity.getPosition().clone(), unturn = entity.getRotation().clone().invert(), shapes = [];
    for (const part of state.parts) {
        if (part[INNER].owner !== compound) refreshShape(part.entity);
        if (gathers(part) || !valuesOf(part).enabled || !natives.isEnabledBelow(part.entity, entity)) continue;
        const at = unturn.transformVector(part.getShapePosition().sub(origin));
        const shape = shapeOf(part, entity, at, new Quat().mul2(unturn, part.getShapeRotation()));
        if (shape) shapes.push(shape);
    }
    state.digest = digest;
    const solid = shapes.length > 0 && isOn(compound);
    natives.setCollider(entity, solid ? writeCompound(valuesOf(compound), shapes) : undefined);
}

/** @param {boolean} all Whether to look for what has moved, or only for components that have changed. */
export function settleCompounds(all) {
    if (compounds.size === 0 || (!all && !compoundsChanged)) return;
    do {
        compoundsChanged = false;
        for (const compound of compounds.keys()) settleCompound(compound);
    } while (compoundsChanged); // a part may have gone to one that was passed already
}

defineFields('collision', CollisionComponent, FIELDS, valuesOf, (collision, name, value) => {
    const before = valuesOf(collision), { entity } = collision;
    const current = /** @type {Record<string, any>} */ (before)[name];
    if (current === value) return;
    const replaces = ['type', 'asset', 'renderAsset'].includes(name);
    collision[INNER].values = { ...before, [name]: value, given: replaces ? undefined : before.given };
    try {
        if (collisionOf(entity) === collision) refreshShape(entity);
    } catch (error) {
        collision[INNER].values = before;
        throw error;
    }
});
noticeListeners(CollisionComponent, noticeContactListener);

/** @param {Entity} entity @param {ShapeValues} [values] */
const create = (entity, values) => partsOf(entity).collision = new CollisionComponent(entity, { values });

export const collisionKind = {
    find: create,

    /** @param {Entity} entity @param {Record<string, any>} options */
    add(entity, options) {
        const values = Object.assign(defaultShape(), checkOptions('collision', FIELDS, options, entity));
        requirePhysics();
        const collision = create(entity, values);
        refreshShape(entity);
        return collision;
    },

    /** @param {Entity} entity @param {CollisionComponent} collision @param {boolean} [ending] */
    remove(entity, collision, ending) {
        valuesOf(collision); // while they can still be read
        collision.fire('beforeremove');
        if (collisionOf(entity) !== collision) return;
        if (!ending) natives.setCollider(entity, undefined);
        if (!ending && !hasBody(entity)) natives.removeBody(entity);
        partsOf(entity).collision = null;
        collision.off();
        forgetContacts(entity);
        outdate(collision[INNER].owner);
        disband(collision, ending);
    },

    /** @param {Entity} copy @param {CollisionComponent} collision */
    clone(copy, collision) {
        const { values } = collision[INNER];
        if (!values) return;
        create(copy, copyValues(values));
        // The world has copied any collider of its own.
        if (meshes.has(collision)) meshes.add(/** @type {CollisionComponent} */ (collisionOf(copy)));
        if (gathers(collision) || !hasBody(collision.entity)) refreshShape(copy);
    },
};
