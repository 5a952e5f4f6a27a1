// Shapes with a colour at each vertex, for models that look like painted toys.
import { linear } from './glb.mjs';
import { add, cross, mix, ramp, range, unit } from './shapes.mjs';

/** @import { Glb } from './glb.mjs' */
/** @import { Shape, Vector, Vertex } from './shapes.mjs' */
/** @typedef {Vertex & { color?: Vector }} Painted */

/** @type {(shape: Shape, change: (vertex: Vertex) => Partial<Painted>) => Shape} */
const edit = ({ vertices, indices }, change) =>
    ({ vertices: vertices.map((vertex) => ({ ...vertex, ...change(vertex) })), indices });

/** @type {(shape: Shape, offset: Vector) => Shape} */
export const moved = (shape, offset) => edit(shape, ({ position }) => ({ position: add(position, offset) }));

/** @type {(shape: Shape, factor: number) => Shape} */
export const scaled = (shape, factor) => edit(shape, ({ position }) => ({ position: position.map((x) => x * factor) }));

/** @type {(shape: Shape, axis: number, angle: number) => Shape} */
export function turned(shape, axis, angle) {
    const pole = range(3).map((each) => Number(each === axis));
    const turn = (/** @type {Vector} */ v) =>
        add(mix(pole.map((part) => part * v[axis]), v, Math.cos(angle)), cross(pole, v), Math.sin(angle));
    return edit(shape, ({ position, normal }) => ({ position: turn(position), normal: turn(normal) }));
}

/**
 * Paints it from the bottom up, in a gradient through the colours.
 * @param {Shape} shape
 * @param {number[]} colors sRGB, as 0xRRGGBB.
 */
export function painted(shape, ...colors) {
    const heights = shape.vertices.map(({ position }) => position[1]);
    const low = Math.min(...heights), high = Math.max(...heights) + 1e-9;
    return edit(shape, ({ position }) => {
        const place = ramp(low, high, position[1]) * (colors.length - 1);
        return { color: mix(linear(colors[Math.floor(place)]), linear(colors[Math.ceil(place)]), place % 1) };
    });
}

/**
 * Gives each triangle a normal of its own, as cut stone has.
 * @param {Shape} shape
 * @returns {Shape}
 */
export function faceted({ vertices, indices }) {
    const corners = range(indices.length / 3).flatMap((triangle) => {
        const [a, b, c] = range(3).map((corner) => vertices[indices[3 * triangle + corner]]);
        const normal = cross(add(b.position, a.position, -1), add(c.position, a.position, -1));
        return Math.hypot(...normal) < 1e-9 ? [] : [a, b, c].map((vertex) => ({ ...vertex, normal: unit(normal) }));
    });
    return { vertices: corners, indices: range(corners.length) };
}

/**
 * A box whose edges are rounded to a radius, in so many steps on each face.
 * @param {Vector} centre
 * @param {Vector} size
 * @returns {Shape}
 */
export function brick(centre, size, radius = 0.06, steps = 1) {
    const side = 2 * steps + 2;
    const vertices = range(6).flatMap((face) => range(side ** 2).map((cell) => {
        const axis = face % 3, sign = face < 3 ? 1 : -1, corner = [0, 0, 0], lean = [0, 0, 0];
        corner[axis] = lean[axis] = sign;
        [cell % side, Math.floor(cell / side)].forEach((index, which) => {
            const along = (axis + 3 + sign * (1 + which)) % 3;
            corner[along] = index > steps ? 1 : -1;
            lean[along] = (index - steps - Number(index > steps)) / steps;
        });
        const normal = unit(lean), core = corner.map((part, each) => centre[each] + part * (size[each] / 2 - radius));
        return { position: add(core, normal, radius), normal, uv: [0, 0] };
    }));
    const indices = range(6 * side ** 2)
        .filter((low) => low % side < side - 1 && low % side ** 2 < side * (side - 1))
        .flatMap((low) => [low, low + 1, low + side + 1, low, low + side + 1, low + side]);
    return { vertices, indices };
}

/** @type {(glb: Glb, shape: Shape, material: number) => object} */
export const paintedPrimitive = (glb, shape, material) => glb.primitive(shape, material, {
    NORMAL: glb.packed(shape.vertices.map(({ normal }) => normal), true),
    COLOR_0: glb.packed(shape.vertices.map((/** @type {Painted} */ { color }) => color ?? [1, 1, 1]), false),
});
