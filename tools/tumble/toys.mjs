// The things that move. Each is centred on its origin, and those that are white are tinted by the game.
import { add, around, blob, join, lathe, range, sheet, TAU, tube, unit } from '../art/shapes.mjs';
import { brick, faceted, moved, painted, turned } from '../art/solids.mjs';
import { ball, kBark, kCoral, kCream, kGold, kInk, kSteel, kTeal, kWood, model, rod, wheel } from './kit.mjs';

/** @import { Shape } from '../art/shapes.mjs' */

const kOrigin = [0, 0, 0];

/** A little darker at the foot, which sets each piece of a stack apart. @param {Shape} shape */
const whitened = (shape) => painted(shape, 0xd2ccd8, 0xffffff);

/** @type {(radius: number, height: number, bevel?: number) => Shape} */
const cylinder = (radius, height, bevel = 0.05) => moved(lathe(16, [
    [0, 0], [radius - bevel, 0], [radius, bevel], [radius, height - bevel], [radius - bevel, height], [0, height],
]), [0, -height / 2, 0]);

/** @type {(radius: number, thickness: number, sides?: number) => Shape} */
const hoop = (radius, thickness, sides = 20) => sheet(sides, 6, (u, v) =>
    around(radius + thickness * Math.sin(v * TAU), u * TAU, -thickness * Math.cos(v * TAU)));

export const cube = () => model([whitened(brick(kOrigin, [1, 1, 1], 0.08))]);
export const beam = () => model([whitened(brick(kOrigin, [3, 0.34, 1.1], 0.07))]);
export const drum = () => model([whitened(cylinder(0.42, 1))]);
export const roof = () => model([whitened(lathe(20, [[0, -0.6], [0.62, -0.6], [0.64, -0.52], [0, 0.6]]))]);
export const stone = () =>
    model([painted(faceted(brick(kOrigin, [1, 1, 1], 0.13)), 0x77739a, 0xaaa6c4)], { rough: 0.9 });

/** One metre tall. */
export const domino = () => model([
    painted(brick(kOrigin, [0.14, 1, 0.55], 0.03), kCream),
    painted(brick(kOrigin, [0.146, 0.02, 0.556], 0.008), kInk),
    ...[[0.25, 0], [0.38, 0.14], [0.12, -0.14], [-0.13, 0.12], [-0.37, -0.12], [-0.13, -0.12], [-0.37, 0.12]]
        .map(([y, z]) => painted(blob([0, y, z], [0.08, 0.065, 0.065], 8), y > 0 ? kCoral : kTeal)),
]);

/** Strokes, as x and y in turn, from -2 to 2. */
const kLetters = {
    T: [[-2, 2, 2, 2], [0, 2, 0, -2]],
    U: [[-1.6, 2, -1.6, -0.8, -1.2, -1.7, 0, -2.1, 1.2, -1.7, 1.6, -0.8, 1.6, 2]],
    M: [[-2, -2, -2, 2, 0, -0.6, 2, 2, 2, -2]],
    B: [[-1.4, 0.1, 0.6, 0.1, 1.6, -0.5, 1.6, -1.4, 0.7, -2, -1.4, -2, -1.4, 2, 0.5, 2, 1.3, 1.5, 1.3, 0.7, 0.6, 0.1]],
    L: [[-1.3, 2, -1.3, -2, 1.5, -2]],
    E: [[1.5, 2, -1.4, 2, -1.4, -2, 1.5, -2], [-1.4, 0, 0.9, 0]],
};

/** @type {(letter: keyof typeof kLetters, color: number) => Buffer} */
export function letterCube(letter, color) {
    const strokes = kLetters[letter].flatMap((line) => {
        const points = range(line.length / 2).map((i) => [0.125 * line[2 * i], 0.135 * line[2 * i + 1], 0.49]);
        return points.flatMap((point, i) =>
            [ball(kCream, point, 0.068, 8), ...i > 0 ? [rod(kCream, points[i - 1], point, 0.068)] : []]);
    });
    return model([painted(brick(kOrigin, [1, 1, 1], 0.08), color), ...strokes]);
}

export const keg = () => model([
    painted(sheet(16, 5, (u, v) => around(0.42 + 0.08 * Math.sin(v * Math.PI), u * TAU, v - 0.5)), 0xb81f2a, 0xf03a30),
    painted(cylinder(0.42, 0.98, 0.01), 0x9c1c28),
    ...[-0.36, 0.36].map((y) => painted(moved(hoop(0.45, 0.04), [0, y, 0]), kInk)),
], { lights: [
    wheel(4, () => join([blob([0, 0.07, 0.49], [0.055, 0.15, 0.03], 8), ball(0, [0, -0.16, 0.47], 0.05)])),
] });

export const bomb = () => model([
    ball(kInk, kOrigin, 0.3, 16),
    painted(moved(cylinder(0.1, 0.12, 0.02), [0, 0.31, 0]), kGold),
    painted(tube(6, 4, (t) => [0.1 * t * t, 0.35 + 0.17 * t, 0], () => 0.025), kCream),
], { rough: 0.25, lights: [ball(0, [0.1, 0.53, 0], 0.06)] });

/** It has a dark rim, to stand out against the evening sky. */
export function star() {
    /** @type {(radius: number, depth: number) => Shape} */
    const points = (radius, depth) => turned(faceted(sheet(10, 4, (u, v) => {
        const reach = radius * (1 + 0.34 * Math.cos(5 * u * TAU)) * [0, 0.8, 1, 0.8, 0][Math.round(4 * v)];
        return around(reach, u * TAU, depth * [-1, -0.4, 0, 0.4, 1][Math.round(4 * v)]);
    })), 0, -TAU / 4);
    return model([painted(points(0.57, 0.05), 0x5a2450)], { lights: [points(0.48, 0.24)], lightColor: 0xe8ae10 });
}

export const pin = () => model([
    painted(lathe(14, [[0, 0], [0.24, 0], [0.33, 0.25], [0.36, 0.5], [0.32, 0.75], [0.2, 1]]), kCream),
    painted(lathe(14, [[0.2, 1], [0.15, 1.12], [0.14, 1.22]]), kCoral),
    painted(lathe(14, [[0.14, 1.22], [0.18, 1.36], [0.21, 1.5], [0.16, 1.64], [0, 1.7]]), kCream),
].map((part) => moved(part, [0, -0.85, 0])), { rough: 0.3 });

/** A beach ball, whose stripes show it rolling. */
export const marble = () => model([turned(wheel(8, (i) => painted(
    sheet(3, 14, (u, v) => around(1.3 * Math.sin(v * Math.PI), u * TAU / 8, -1.3 * Math.cos(v * Math.PI))),
    [kCoral, kCream, kTeal, kGold][i % 4])), 2, 1.2)], { rough: 0.3 });

/** A spiked ball with a scowl. */
export function grump() {
    const spikes = range(26).map((i) => unit(around(Math.sqrt(1 - (i / 13 - 0.96) ** 2), 2.4 * i, i / 13 - 0.96)))
        .filter(([, , z]) => z < 0.62)
        .map((way) => rod(kCream, add(kOrigin, way, 0.58), add(kOrigin, way, 0.92), 0.15, 0));
    const face = [-1, 1].flatMap((side) => [
        painted(blob([0.21 * side, 0.1, 0.55], [0.15, 0.16, 0.09]), 0xffffff),
        ball(kInk, [0.18 * side, 0.08, 0.6], 0.07),
        rod(kInk, [0.04 * side, 0.17, 0.65], [0.38 * side, 0.32, 0.5], 0.055),
        rod(kInk, [0, -0.19, 0.62], [0.18 * side, -0.27, 0.56], 0.035),
    ]);
    return model([painted(blob(kOrigin, [0.65, 0.65, 0.65], 18), 0x4a2590, 0x9447d6), ...spikes, ...face],
        { rough: 0.35 });
}

/** Boards across Z. @type {(width: number, length: number, ends: number) => Shape} */
function deck(width, length, ends) {
    const count = Math.round(length / 1), each = length / count;
    return join(range(count).map((i) => painted(brick([0, 0, (i + 0.5) * each - length / 2], [width, 0.3, each - 0.02]),
        i === 0 || i === count - 1 ? ends : [kWood, 0xebb673][i % 2])));
}

export const seesaw = () =>
    model([deck(2.6, 7, kCoral), painted(turned(cylinder(0.25, 3.3), 2, TAU / 4), kTeal)], { rough: 0.7 });

export const pier = () => model([deck(1.8, 9, kTeal)], { rough: 0.7 });

/** It hangs from a point 9 m up. */
export const swing = () => model([
    deck(3.6, 3.6, kCoral),
    ...[-1.7, 1.7].flatMap((x) => [-1.6, 1.6].flatMap((z) =>
        [rod(kCream, [x, 0, z], [0, 9, 0], 0.035), ball(kGold, [x, 0.2, z], 0.14)])),
], { rough: 0.7 });

/** It hangs from a point 7 m up. */
export const wrecker = () => model([
    painted(blob(kOrigin, [1.1, 1.1, 1.1], 22), 0x2c2c4a, 0x5c6088),
    painted(hoop(1.08, 0.09, 28), kGold),
    ball(kGold, [0, 1.15, 0], 0.22),
    rod(kCream, [0, 1, 0], [0, 7, 0], 0.06),
], { rough: 0.3 });

export const sweeper = () => model([
    ...range(12).map((i) => rod([0x7a3cc0, kCream][i % 2], [0.9 * i - 5.4, 0, 0], [0.9 * i - 4.5, 0, 0], 0.26)),
    ...[-5.4, 5.4].map((x) => ball(kGold, [x, 0, 0], 0.32)),
    wheel(22, (i) => rod(kSteel, [i * 0.5 - 5.25, 0.2, 0], [i * 0.5 - 5.25, 0.46, 0], 0.11, 0), 0),
    painted(cylinder(0.6, 0.8, 0.12), 0x5a2ca0),
    ball(kGold, [0, 0.45, 0], 0.35),
]);

export const ramp = () => model([
    deck(7, 24, kCoral),
    ...[-3.6, 3.6].flatMap((x) => [
        painted(brick([x, 0.25, 0], [0.3, 0.8, 24], 0.1), kTeal),
        ...range(4).map((i) => ball(kGold, [x, 0.75, 7.8 * i - 11.7], 0.22, 8)),
    ]),
], { rough: 0.7 });

export const spring = () => model([
    painted(cylinder(1.35, 0.2), kBark),
    ...[1.2, 0.85, 0.45].map((radius, i) =>
        painted(lathe(20, [[radius, 0], [radius, 0.2 + 0.02 * i], [0, 0.2 + 0.02 * i]]), [kCoral, kCream][i % 2])),
    wheel(10, () => ball(kGold, [0, 0.12, 1.27], 0.1, 6)),
]);

/** Marks where a bomb will land. */
export const sight = () => model([], { lightColor: 0xffffff, lights: [
    hoop(0.9, 0.045, 28), wheel(4, () => blob([0, 0, 0.9], [0.06, 0.06, 0.2], 6)),
] });
