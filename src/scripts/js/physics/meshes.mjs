// The shapes of collision components of type 'mesh'.
import { loadAssets } from '../assets/api.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';

/** @import { Component } from '../appearance/component.mjs' */
/** @import { ShapeValues } from './shapes.mjs' */

/** How much a scale may drift, as turning an entity makes it do, before its shape is made again. */
const DRIFT = 1e-4;

/** Takes an asset or its id, and gives the id. @type {import('./values.mjs').Check} */
export function modelAsset(value, what) {
    if (!value) return null;
    const asset = loadAssets().toAsset(value, what, ['render', 'container', 'model']);
    loadAssets().registry.load(asset);
    return asset.id;
}

/** In the world, with any mirroring along X. @param {Component} collision */
function scaleOf({ entity }) {
    const scale = entity.getWorldTransform().getScale();
    scale.x *= entity.worldScaleSign;
    return scale;
}

/** @param {Component} collision */
export function isRescaled(collision) {
    const scale = scaleOf(collision), before = collision[INNER].scale;
    collision[INNER].scale = before ?? scale;
    return Boolean(before) && scale.distance(before) > DRIFT * before.length();
}

/**
 * The numbers of its shape, at its entity's scale. Undefined if it has no asset, or that does not load.
 * @param {Component} collision @param {ShapeValues} values @param {boolean} moves
 */
export function writeMesh(collision, { asset: whole, renderAsset, convexHull }, moves) {
    const id = renderAsset ?? whole, asset = id === null ? undefined : loadAssets().registry.get(id);
    const { x, y, z } = collision[INNER].scale = scaleOf(collision);
    const path = asset && loadAssets().pathToShow(asset);
    const shape = path ? natives.meshShape(path, asset[INNER].part, convexHull || moves, x, y, z) : undefined;
    return Array.isArray(shape) ? shape : undefined;
}
