// The 3D template's models.
import { Glb } from '../art/glb.mjs';
import { TAU, add, around, blob, cross, dice, join, range, unit } from '../art/shapes.mjs';

/** @import { Shape, Vector } from '../art/shapes.mjs' */

/**
 * Joins rings of points, from the bottom up, with flat triangles.
 * @param {Vector[][]} rings
 * @returns {Shape}
 */
function facets(rings) {
    const triangles = rings.slice(1).flatMap((high, level) => rings[level].flatMap((point, side, low) => {
        const next = (side + 1) % low.length;
        return [[point, low[next], high[next]], [point, high[next], high[side]]];
    }));
    const vertices = triangles.flatMap(([a, b, c]) => {
        const normal = cross(add(b, a, -1), add(c, a, -1));
        const hasArea = Math.hypot(...normal) > 1e-9;
        return hasArea ? [a, b, c].map((position) => ({ position, normal: unit(normal), uv: [] })) : [];
    });
    return { vertices, indices: range(vertices.length) };
}

/** @type {(sides: number, radius: number, y: number) => Vector[]} */
const ring = (sides, radius, y) => range(sides).map((side) => around(radius, side * TAU / sides, y));

/** @param {string} name @param {[Shape, ...Parameters<Glb['material']>][]} parts */
function model(name, parts) {
    const glb = new Glb();
    const primitives = parts.map(([shape, ...finish]) => glb.primitive(shape, glb.material(...finish)));
    return glb.bytes([glb.node(name, primitives)]);
}

/** Its top is level, and has a radius of 1. */
export function island() {
    const roll = dice(4), sides = 13;
    /** @type {(radius: number, y: number, by: number) => Vector[]} */
    const rough = (radius, y, by) => range(sides).map((side) =>
        around(radius + by * (roll() - 0.5), side * TAU / sides, y + by * (roll() - 0.5)));
    const rim = rough(1.03, -0.15, 0.07), soil = rough(0.92, -0.42, 0.14);
    return model('island', [
        [facets([rim, ring(sides, 1.04, -0.04), ring(sides, 1, 0), ring(sides, 0, 0)]), 0x72c44f, { rough: 1 }],
        [facets([soil, rim]), 0xc98f5a, { rough: 1 }],
        [facets([ring(sides, 0, -1.5), rough(0.3, -1.2, 0.14), rough(0.66, -0.8, 0.22), soil]), 0x9a8a9c, { rough: 1 }],
    ]);
}

export function tree() {
    const tiers = [[1.1, 0.7], [0.88, 1.45], [0.62, 2.15]].map(([radius, y]) =>
        facets([ring(7, 0, y), ring(7, radius, y), ring(7, 0, y + 1.35)]));
    return model('tree', [[facets([ring(6, 0.22, 0), ring(6, 0.15, 0.8)]), 0x8a5a3c], [join(tiers), 0x2f9160]]);
}

export function cloud() {
    const puffs = [[0, 0, 0, 1.5], [-1.7, -0.25, 0.2, 1.1], [1.6, -0.2, -0.1, 1.2], [2.8, -0.4, 0.2, 0.75]];
    const shape = join(puffs.map(([x, y, z, size]) => blob([x, y, z], [size, 0.7 * size, size], 12)));
    return model('cloud', [[shape, 0xffffff, { rough: 1, glow: 0.25 }]]);
}

export function gem() {
    const shape = facets([ring(6, 0, -0.42), ring(6, 0.34, 0.1), ring(6, 0.19, 0.3), ring(6, 0, 0.3)]);
    return model('gem', [[shape, 0xff4f9a, { rough: 0.2, glow: 0.7 }]]);
}

/** A chick that faces forward, 1.2 m tall about its origin. */
export function hero() {
    /** @type {(centre: Vector, radii: Vector) => Shape} */
    const pair = ([x, y, z], radii) => join([blob([x, y, z], radii, 8), blob([-x, y, z], radii, 8)]);
    const plumage = join([
        blob([0, 0, 0], [0.45, 0.52, 0.45], 18),
        pair([0.44, -0.06, 0.04], [0.09, 0.22, 0.2]),
        blob([0, -0.12, 0.46], [0.14, 0.09, 0.18], 8),
    ]);
    const horn = join([
        blob([0, 0.1, -0.45], [0.1, 0.06, 0.13], 8),
        blob([0, 0.55, -0.02], [0.05, 0.12, 0.14], 8),
        pair([0.18, -0.54, -0.08], [0.12, 0.06, 0.2]),
    ]);
    const eyes = pair([0.17, 0.23, -0.355], [0.05, 0.07, 0.04]);
    return model('hero', [[plumage, 0xffd75e], [horn, 0xff7a33], [eyes, 0x221c2e, { rough: 0.2 }]]);
}
