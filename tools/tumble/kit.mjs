// The palette, and what all of Tumble's models are put together with.
import { Glb } from '../art/glb.mjs';
import { blob, join, mix, range, TAU, tube } from '../art/shapes.mjs';
import { painted, paintedPrimitive, turned } from '../art/solids.mjs';

/** @import { Shape, Vector } from '../art/shapes.mjs' */

export const kCream = 0xfff3dc, kCoral = 0xf2553d, kGold = 0xffc233, kTeal = 0x1fb5b0, kInk = 0x2a2545;
export const kWood = 0xdd9f5c, kBark = 0x8f5a3c, kSteel = 0x8d93ad;

/** @type {(color: number, centre: Vector, radius: number, sides?: number) => Shape} */
export const ball = (color, centre, radius, sides = 10) =>
    painted(blob(centre, [radius, radius, radius], sides), color);

/** @type {(color: number, from: Vector, to: Vector, radius: number, tip?: number) => Shape} */
export const rod = (color, from, to, radius, tip = radius) =>
    painted(tube(8, 1, (t) => mix(from, to, t), (t) => radius + (tip - radius) * t), color);

/**
 * So many shapes, spread evenly about an axis.
 * @type {(count: number, make: (index: number) => Shape, axis?: number) => Shape}
 */
export const wheel = (count, make, axis = 1) =>
    join(range(count).map((index) => turned(make(index), axis, index / count * TAU)));

/** A quaternion. @type {(axis: number, angle: number) => Vector} */
export const turn = (axis, angle) =>
    [...range(3).map((each) => each === axis ? Math.sin(angle / 2) : 0), Math.cos(angle / 2)];

/**
 * A file with one mesh.
 * @param {Shape[]} shapes
 * @param {{ rough?: number, glow?: number, glowColor?: number, lights?: Shape[], lightColor?: number }} [finish]
 *     `lights` are more shapes, which shine.
 */
export function model(shapes, { rough = 0.55, lights, lightColor = kGold, ...finish } = {}) {
    const glb = new Glb();
    const parts = [];
    if (shapes[0]) parts.push(paintedPrimitive(glb, join(shapes), glb.material(0xffffff, { rough, ...finish })));
    if (lights) parts.push(paintedPrimitive(glb, join(lights), glb.material(lightColor, { glow: 1.6 })));
    return glb.bytes([glb.node('model', parts)]);
}
