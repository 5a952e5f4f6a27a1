// Curved surfaces as grids of vertices, and the little vector arithmetic that they need.

/** @typedef {number[]} Vector */
/** @typedef {{ position: Vector, normal: Vector, uv: Vector }} Vertex */
/** @typedef {{ vertices: Vertex[], indices: number[] }} Shape */

export const TAU = 2 * Math.PI;

/** @type {(a: Vector, b: Vector, times?: number) => Vector} */
export const add = (a, b, times = 1) => a.map((part, axis) => part + b[axis] * times);
/** @type {(a: Vector, b: Vector, share: number) => Vector} */
export const mix = (a, b, share) => add(a, add(b, a, -1), share);
/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
/** @type {(a: Vector) => Vector} */
export const unit = (a) => a.map((part) => part / (Math.hypot(...a) || 1));
/** @type {(from: number, to: number, value: number) => number} */
export const ramp = (from, to, value) => Math.min(Math.max((value - from) / (to - from), 0), 1);
/** @type {(count: number) => number[]} */
export const range = (count) => [...Array(count).keys()];
/** @type {(radius: number, angle: number, y: number) => Vector} */
export const around = (radius, angle, y) => [radius * Math.sin(angle), y, radius * Math.cos(angle)];

/**
 * Gives the same numbers, from 0 to 1, for the same seed.
 * @param {number} seed
 */
export function dice(seed) {
    return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/**
 * Seen from outside, `u` runs from 0 to 1 to the right, and `v` upward.
 * @param {number} columns
 * @param {number} rows
 * @param {(u: number, v: number) => Vector} at
 * @returns {Shape}
 */
export function sheet(columns, rows, at) {
    const step = 1e-3;
    const vertices = range(rows + 1).flatMap((row) => range(columns + 1).map((column) => {
        const u = column / columns, v = row / rows;
        const inner = Math.min(Math.max(v, 2 * step), 1 - 2 * step); // a tip has no direction of its own
        const across = add(at(u + step, inner), at(u - step, inner), -1);
        const up = add(at(u, inner + step), at(u, inner - step), -1);
        return { position: at(u, v), normal: unit(cross(across, up)), uv: [u, 1 - v] };
    }));
    const indices = range(rows).flatMap((row) => range(columns).flatMap((column) => {
        const low = row * (columns + 1) + column, high = low + columns + 1;
        return [low, low + 1, high + 1, low, high + 1, high];
    }));
    return { vertices, indices };
}

/**
 * @param {Shape[]} shapes
 * @returns {Shape}
 */
export function join(shapes) {
    /** @type {Shape} */
    const all = { vertices: [], indices: [] };
    for (const { vertices, indices } of shapes) {
        all.indices.push(...indices.map((index) => index + all.vertices.length));
        all.vertices.push(...vertices);
    }
    return all;
}

/**
 * Turns an outline about Y, with a sharp edge at each of its points.
 * @param {number} sides
 * @param {Vector[]} outline Radius and height, from the bottom up.
 */
export function lathe(sides, outline) {
    return join(outline.slice(1).map((top, index) => sheet(sides, 1, (u, v) => {
        const [radius, y] = mix(outline[index], top, v);
        return around(radius, u * TAU, y);
    })));
}

/**
 * @param {Vector} centre
 * @param {Vector} radii
 */
export function blob(centre, radii, sides = 14) {
    return sheet(sides, Math.ceil(sides * 0.6), (u, v) => add(centre,
        around(Math.sin(v * Math.PI), u * TAU, -Math.cos(v * Math.PI)).map((part, axis) => part * radii[axis])));
}

/**
 * @param {number} sides
 * @param {number} rows
 * @param {(along: number) => Vector} path
 * @param {(along: number) => number} radius
 */
export function tube(sides, rows, path, radius) {
    return sheet(sides, rows, (u, v) => {
        const heading = unit(add(path(v + 0.01), path(v - 0.01), -1));
        const right = unit(cross(heading, [0.13, 0.07, 1])), front = cross(right, heading);
        return add(add(path(v), right, radius(v) * Math.sin(u * TAU)), front, radius(v) * Math.cos(u * TAU));
    });
}
