// The things that stand still.
import { Glb } from '../art/glb.mjs';
import { add, around, blob, dice, join, lathe, range, sheet, TAU, tube } from '../art/shapes.mjs';
import { brick, faceted, moved, painted, paintedPrimitive } from '../art/solids.mjs';
import { ball, kBark, kCoral, kCream, kGold, kInk, kTeal, kWood, model, rod, turn, wheel } from './kit.mjs';

/**
 * A mown lawn of radius 1 at y = 0, which drips like icing over layers of rock.
 * @param {{ rings: number, lip: number, drips: number, depth: number, seed: number }} look
 */
export function island({ rings, lip, drips, depth, seed }) {
    const roll = dice(seed), flat = 1 - lip / 2;
    const lawn = range(rings).map((ring) => painted(lathe(40, [ring + 1, ring].map((edge) => [flat * edge / rings, 0])),
        [0x86c445, 0x79ba42][(rings - ring) % 2]));
    const icing = sheet(drips * 6, 4, (u, v) => {
        const hang = lip * (1.1 + 0.9 * Math.abs(Math.sin(drips * u * Math.PI)) + 0.3 * Math.sin(3 * u * TAU));
        const bend = Math.min(2 * (1 - v), 1) * TAU / 4, drop = Math.max(1 - 2 * v, 0);
        const radius = flat * (1 - 0.01 * v ** 8) + lip / 2 * Math.sin(bend) - lip / 3 * drop ** 3;
        return around(radius, u * TAU, lip / 2 * (Math.cos(bend) - 1) - hang * Math.sqrt(drop) / 1.3);
    });
    const sides = 18, outline = [0, 0.2, 0.42, 0.55, 0.74, 0.8, 0.93, 0.96], last = outline.length - 1;
    const corners = outline.map((radius, row) => range(sides).map((column) => {
        const stray = () => row === last ? 0 : roll() - 0.5;
        const y = -lip / 2 - depth * ((last - row) / last) ** 1.35 + 0.07 * stray() * Math.sign(row);
        return around(radius * (1 + 0.13 * stray()), (column + 0.5 * stray()) / sides * TAU, y);
    }));
    const strata = [0x6d4a8c, 0x8d5590, 0xb5628a, 0xd97a6c, 0xc4665c, 0xeaa070, 0xb9704e].map((color, row) => painted(
        faceted(sheet(sides, 1, (u, v) => corners[row + Math.round(v)][Math.round(u * sides) % sides])), color));
    return model([...lawn, painted(icing, 0x3f9450, 0x86c445), ...strata], { rough: 1 });
}

/** @type {(shade: number, light: number) => Buffer} */
export const tree = (shade, light) => model([
    painted(tube(8, 4, (t) => [0.15 * Math.sin(3 * t), 2.2 * t - 0.1, 0], (t) => 0.16 + 0.16 * (1 - t) ** 3), kBark),
    painted(join([[0, 2.9, 0, 1.15], [0.85, 2.3, 0.25, 0.78], [-0.8, 2.35, 0.3, 0.82], [0, 2.3, -0.8, 0.8],
        [0.1, 2.15, 0.8, 0.6]].map(([x, y, z, size]) => blob([x, y, z], [size, 0.9 * size, size], 14))), shade, light),
], { rough: 0.9 });

export const pine = () => model([
    rod(kBark, [0, -0.1, 0], [0, 1, 0], 0.2),
    ...range(4).map((tier) => painted(moved(
        lathe(14, [[0, 0.1], [1.1 - 0.22 * tier, 0], [1.15 - 0.22 * tier, 0.1], [0, 1.5 - 0.1 * tier]]),
        [0, 0.7 + 0.72 * tier, 0]), 0x14806f, 0x5fc98a)),
], { rough: 0.9 });

export const bush = () => model([
    painted(join([[0, 0.55], [0.55, 0.38], [-0.5, 0.42]]
        .map(([x, size]) => blob([x, 0.5 * size, 0.4 * x * x], [size, size, size], 12))), 0x1f7f55, 0x7ccb58),
], { rough: 1 });

const blades = () => wheel(5, (i) =>
    painted(tube(3, 1, (t) => [0, (0.22 + 0.04 * i) * t, 0.05 + 0.13 * t], (t) => 0.05 * (1 - t)), 0x62aa40, 0xb5e060));

export const tuft = () => model([blades()], { rough: 1 });

/** @param {number} color */
export const flowers = (color) => model([blades(), ...[[0.2, 0.3, 0.1], [-0.22, 0.22, -0.08]].map((at) => moved(join([
    wheel(5, () => painted(blob([0, 0, 0.085], [0.06, 0.025, 0.07], 5), color)), ball(kGold, [0, 0.02, 0], 0.045, 5),
]), at))], { rough: 1 });

export const toadstools = () => model([[0, 0, 1], [0.36, 0.2, 0.6]].flatMap(([x, z, size]) => [
    rod(kCream, [x, 0, z], [x, 0.35 * size, z], 0.11 * size, 0.08 * size),
    painted(blob([x, 0.38 * size, z], [0.3 * size, 0.16 * size, 0.3 * size]), kCoral),
    moved(wheel(5, () => ball(kCream, [0, 0.47 * size, 0.17 * size], 0.05 * size, 5)), [x, 0, z]),
]));

/** Its origin is the knot at the bottom. @param {number} color */
export const balloon = (color) => model([
    wheel(12, (i) => painted(sheet(2, 12, (u, v) => around(
        2.2 * Math.sin(Math.PI * (0.04 + 0.96 * v)) * (0.62 + 0.38 * Math.min(1.6 * v, 1)) * (1 + 0.25 * u * (1 - u)),
        u * TAU / 12, 0.3 + 2.5 * (1 - Math.cos(Math.PI * (0.12 + 0.88 * v))))), i % 2 ? color : kCream)),
    ball(kGold, [0, 0.2, 0], 0.36),
]);

export function cloud() {
    const roll = dice(4);
    const puffs = range(11).map((i) => {
        const x = i / 5 - 1, size = 0.25 + 0.4 * (1 - x * x) * (0.5 + 0.5 * roll());
        return blob([1.3 * x, 0.45 * size, 0.8 * (roll() - 0.5)], [size, 0.8 * size, size], 14);
    });
    return model([painted(join(puffs), 0x9a7a9c, 0xc8b4b0)], { rough: 1, glow: 0.5, glowColor: 0xffc4b8 });
}

/** With the clip "turn". */
export function windmill() {
    const glb = new Glb(), paint = glb.material(0xffffff), hub = [0, 3.9, 1.25];
    const house = join([
        painted(lathe(16, [[1.35, -0.1], [0.95, 3.8]]), 0xe8c9b0, kCream),
        painted(lathe(16, [[0, 3.7], [1.25, 3.7], [1.2, 3.85], [0, 5.3]]), kCoral),
        painted(brick([0, 0.55, 1.2], [0.7, 1.3, 0.3], 0.14, 2), kTeal),
        ball(kInk, [0, 2.3, 0.95], 0.25),
        rod(kBark, add(hub, [0, 0.01, -0.6]), hub, 0.12),
    ]);
    const sails = join([ball(kGold, [0, 0, 0], 0.22), wheel(4, () => join([
        rod(kWood, [0, 0, 0], [0, 2.7, 0], 0.06), painted(brick([0.36, 1.7, 0], [0.66, 1.9, 0.06], 0.03), kCream),
    ]), 2)]);
    const nodes = [house, sails].map((shape, i) =>
        glb.node(['house', 'sails'][i], [paintedPrimitive(glb, shape, paint)], i ? { translation: hub } : {}));
    glb.clip('turn', 9, [[nodes[1], 'rotation', (share) => turn(2, -share * TAU)]]);
    return glb.bytes(nodes);
}
