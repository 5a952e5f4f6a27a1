// Goes between a collision component's properties and the lists of numbers that shape_numbers.hpp describes.
import { Quat, Vec3 } from '../math/index.mjs';

/**
 * @typedef {object} ShapeValues
 * @property {string} type
 * @property {boolean} enabled
 * @property {Vec3} halfExtents
 * @property {number} radius
 * @property {number} height
 * @property {number} axis
 * @property {Vec3} linearOffset
 * @property {Quat} angularOffset
 * @property {number | null} asset The id of a model's asset, like `renderAsset`.
 * @property {number | null} renderAsset
 * @property {boolean} convexHull
 * @property {number[]} [given] The numbers of a shape that no script made, and that the properties cannot describe.
 */

export const PRIMITIVES = ['box', 'sphere', 'capsule', 'cylinder', 'cone'];
const COMPOUND = 7, HEADER = 9;

/** What turns a shape along Y into one along each axis. */
const ALONG = [new Quat().setFromEulerAngles(0, 0, -90), new Quat(), new Quat().setFromEulerAngles(90, 0, 0)];

/** @returns {ShapeValues} */
export const defaultShape = () => ({
    type: 'box', enabled: true, halfExtents: new Vec3(0.5, 0.5, 0.5), radius: 0.5, height: 2, axis: 1,
    linearOffset: new Vec3(), angularOffset: new Quat(), asset: null, renderAsset: null, convexHull: false,
});

/** @param {number[]} numbers */
export function readShape(numbers) {
    const values = defaultShape(), kind = numbers[0], [first, second, third] = numbers.slice(HEADER, HEADER + 3);
    values.type = PRIMITIVES[kind] ?? (kind === COMPOUND ? 'compound' : 'mesh');
    values.linearOffset.fromArray(numbers, 1);
    values.angularOffset.set(numbers[4], numbers[5], numbers[6], numbers[7]);
    if (kind >= PRIMITIVES.length) values.given = numbers;
    else if (values.type === 'box') values.halfExtents.set(first, second, third);
    else values.radius = first;
    if (!values.given && kind >= 2) values.height = 2 * (values.type === 'capsule' ? second + first : second);
    return values;
}

/** @param {number} kind @param {Vec3} at @param {Quat} turn */
const header = (kind, at, turn) => [kind, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w];

/** @param {ShapeValues} values @param {Vec3} [at] @param {Quat} [turn] In place of its offsets. */
export function writeShape(values, at = values.linearOffset, turn = values.angularOffset) {
    const { type, given, radius, height, halfExtents } = values, kind = PRIMITIVES.indexOf(type);
    if (given) return header(given[0], at, turn).concat(given.slice(HEADER - 1));
    if (type === 'box') return [...header(kind, at, turn), 3, halfExtents.x, halfExtents.y, halfExtents.z];
    if (type === 'sphere') return [...header(kind, at, turn), 1, radius];
    const halfHeight = type === 'capsule' ? Math.max(height / 2 - radius, 0) : height / 2;
    return [...header(kind, at, new Quat().mul2(turn, ALONG[values.axis])), 2, radius, halfHeight];
}

/** @param {ShapeValues} values @param {number[][]} parts */
export const writeCompound = (values, parts) =>
    header(COMPOUND, values.linearOffset, values.angularOffset).concat(parts.length, ...parts);
