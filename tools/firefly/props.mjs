// Sheets of the things that the hero lights, takes and stands on, and the title.
import { range, TAU } from '../art/shapes.mjs';
import { CREAM, FLAME, GLOOM, INK, MINT, RED, STONE, WOOD } from './palette.mjs';
import { band, chance, Picture, rolling } from './picture.mjs';

/** Paper lit from (x, y). @type {(x: number, y: number, reach: number) => (...at: number[]) => string} */
const litFrom = (x, y, reach) => (u, v) => band(FLAME, 1 - Math.hypot(u - x, (v - y) * 0.8) / reach, u, v, 0);

/** Dark, and then four frames alight. */
export const lantern = () => Picture.sheet([0, 8, 9, 8.4, 9.6].map((reach) => new Picture(32, 48)
    .stroke([[7, 47], [9, 28], [5, 10]], WOOD[1], 2, 1.2)
    .stroke([[5, 10], [4, 0], [17, 1], [19, 7]], WOOD[1], 1.2, 0.8)
    .stroke([[8, 46], [10, 28], [6, 10]], WOOD[2])
    .stamp(5, 24, ['rrrrrr', '.ddddr', '.....d', '.....d'], { r: RED[2], d: RED[1] })
    .box(19, 7, 1, 5, STONE[2])
    .oval(19, 19, 6.4, 6.6, reach ? litFrom(19, 19.5, reach) : STONE.slice(0, 3))
    .stroke([[17, 13], [13, 19], [17, 25]], reach ? FLAME[1] : STONE[0])
    .stroke([[21, 13], [25, 19], [21, 25]], reach ? FLAME[1] : STONE[0])
    .box(16, 11, 7, 2, RED[1]).box(16, 25, 7, 2, RED[1]).box(19, 27, 1, 4, RED[2])
    .outline(INK)));

/** The stone lantern that ends a level: dark, and then four frames alight. */
export const beacon = () => Picture.sheet([0, 13, 15, 14, 16].map((reach) => {
    const picture = new Picture(48, 64);
    /** @type {(top: number, height: number, half: number) => void} */
    const slab = (top, height, half) => picture.box(24 - half, top, 2 * half, height, (x, y) =>
        band(STONE, y === top ? 1 : 0.45 + (x - 24) / half / 4 - chance(x >> 1, y >> 1) / 6, x, y));
    for (const [top, height, half] of [[59, 5, 15], [55, 4, 10], [42, 13, 5], [38, 4, 13], [21, 17, 10]])
        slab(top, height, half);
    picture.box(17, 23, 14, 14, reach ? litFrom(23.5, 31, reach) : INK).box(17, 26, 14, 1, WOOD[1]);
    for (const x of [20, 27]) picture.box(x, 23, 1, 14, WOOD[1]);
    for (const row of range(12)) {
        const half = Math.round(3 + 17 * (row / 11) ** 1.8);
        picture.box(24 - half, 9 + row, 2 * half, 1, (x, y) =>
            (row === 11 ? RED[0] : band(RED, 0.55 + (x - 24) / half / 3 - (x % 4 ? 0 : 0.3), x, y, 0)));
    }
    return picture.stroke([[5, 19], [2, 16]], RED[1], 1).stroke([[42, 19], [45, 16]], RED[2], 1)
        .oval(23.5, 6, 2.6, 3.2, FLAME.slice(0, 3)).outline(INK);
}));

export const ember = () => Picture.sheet(range(6).map((step) => {
    const sway = Math.sin(TAU * step / 6), y = 9 + Math.round(Math.cos(TAU * step / 6) * 0.7);
    return new Picture(16, 16).stroke([[7.5, y], [7.5 - sway, y - 3], [7.5 + 1.5 * sway, y - 6]], FLAME[1], 3.2, 0.5)
        .stroke([[7.5, y + 0.5], [7.5 + sway / 2, y - 3]], FLAME[2], 2.2, 0.5).oval(7.5, y + 0.5, 1.2, 1.6, FLAME[3])
        .outline(RED[0]);
}));

/** A flower that gives the dash back: four frames open, and one shut. */
export const bud = () => Picture.sheet([...range(4).map((step) => {
    const picture = new Picture(20, 20);
    for (const angle of range(5).map((petal) => TAU * (petal + step / 4) / 5))
        picture.stroke([[9.5, 9.5], [9.5 + 5.5 * Math.cos(angle), 9.5 + 5.5 * Math.sin(angle)]], MINT[1], 1, 2.4)
            .stroke([[9.5, 9.5], [9.5 + 5.5 * Math.cos(angle), 9.5 + 5.5 * Math.sin(angle)]], MINT[2], 0.5, 1.2);
    return picture.oval(9.5, 9.5, 2.6, 2.6, MINT[3]).outline(MINT[0]);
}), new Picture(20, 20).oval(9.5, 9.5, 2.6, 2.6, MINT[0])]);

/** At rest, and then three frames of a bounce. */
export const mushroom = () => Picture.sheet([0, 5, -4, 2].map((sunk) => {
    const y = 14 + sunk, wide = 12 + sunk / 2, high = 8 - sunk / 2;
    const cap = new Picture(32, 24).oval(15.5, y, wide, high, RED);
    for (const [u, v, size] of [[-0.55, -0.3, 1.8], [0, -0.65, 2.2], [0.6, -0.3, 1.8], [0.1, -0.1, 1.2]])
        cap.oval(15.5 + u * wide, y + v * high, size, size * 0.75, CREAM[1]);
    return new Picture(32, 24).box(12, y, 8, 14, (x, row) => CREAM[Number(x > 13 && row > y + 3)])
        .oval(15.5, y + 1, wide - 2, 1.8, CREAM[0])
        .fill((x, row) => (row <= y ? cap.get(x, row) : undefined)).outline(INK);
}));

export const raft = () => new Picture(48, 16)
    .stroke([[5, 8], [42, 8]], (x, y) => band(WOOD, (12 - y) / 8 - chance(x >> 2, y) / 3, x, y, 0), 3.9)
    .oval(43, 8, 2.6, 3.6, WOOD[3]).oval(43, 8, 1, 1.6, WOOD[2])
    .box(8, 5, 22, 3, (x, y) => (y < 6 + 2 * chance(x) ? MINT[Number(y === 5)] : undefined))
    .outline(INK);

/** A leaf that gives way: still, and two frames of trembling. */
export const leaf = () => Picture.sheet([0, 1, -1].map((tilt) => new Picture(36, 12)
    .fill((x, y) => {
        const depth = y - 3 - tilt * (x - 17) / 14;
        const thickness = 6.5 * Math.sin(Math.PI * (x - 2) / 31) - (x % 5 ? 0 : 1);
        if (depth >= 0 && depth < thickness) return FLAME[depth < 1 ? 2 : Number((x + y) % 5 > 0 && depth < 4)];
    })
    .stroke([[4, 3 - tilt], [1, 1 - tilt]], WOOD[3]).outline(INK)));

/** White particles, which dwindle over four frames. */
export const spark = () => new Picture(20, 5)
    .stamp(0, 0, ['..o', '..o....o', 'ooooo.ooo...o....o', '..o....o', '..o'], { o: FLAME[4] });
export const puff = () =>
    Picture.sheet([3, 2.3, 1.6, 0.8].map((radius) => new Picture(6, 6).oval(2.5, 2.5, radius, radius, FLAME[4])));

/** The dark that rises: four frames of a heaving surface, with eyes in it. */
export const gloom = () => Picture.sheet(range(4).map((step) => {
    const picture = new Picture(512, 288).fill((x, y) => {
        const crest = (/** @type {number} */ seed) =>
            7 * Math.abs(Math.sin(Math.PI * (x / 32 + (seed % 2 ? step : -step) / 4))) + 6 * rolling(x / 512, seed, 4);
        const depth = y - 24 + crest(1);
        if (depth < 0) return y - 17 + crest(2) > 0 ? `${GLOOM[2]}90` : undefined;
        return depth < 1.2 ? GLOOM[3] : band([GLOOM[2], GLOOM[1], GLOOM[0], INK], Math.sqrt(depth / 50), x, y, 1);
    });
    for (const pair of range(26)) {
        const rows = (pair + step) % 4 ? ['o......o', 'oo....oo', '.oo..oo.'] : ['', '', 'ooo..ooo'];
        picture.stamp(20 * pair, 40 + 70 * chance(pair), rows, { o: pair % 3 ? GLOOM[3] : RED[3] });
    }
    return picture;
}), 2);

/** The word "Firefly", as strokes of a pen. */
export function logo() {
    const letters = [
        [[22, 12], [24, 30], [22, 52], [10, 50]], [[8, 18], [12, 4], [32, 16], [48, 8]], [[16, 30], [28, 27], [38, 29]],
        [[49, 28], [45, 48], [50, 52], [56, 46]],
        [[63, 28], [62, 49]], [[63, 38], [68, 24], [77, 29]],
        [[83, 39], [104, 38], [98, 20], [86, 30]], [[86, 30], [74, 44], [88, 56], [101, 45]],
        [[127, 11], [112, 0], [116, 40], [109, 62]], [[107, 29], [124, 28]],
        [[136, 9], [131, 40], [130, 54], [141, 47]],
        [[148, 28], [143, 54], [160, 54], [167, 29]], [[167, 28], [166, 62], [158, 74], [128, 63]],
    ];
    const picture = new Picture(180, 76);
    for (const points of letters) picture.stroke(points.map(([x, y]) => [x, y + 2]), RED[1], 3.2, 2);
    for (const points of letters)
        picture.stroke(points, (x, y) => band(FLAME.slice(1, 4), 1.25 - y / 48, x, y), 3.2, 2);
    return picture.oval(52, 19, 3.2, 3.2, RED.slice(1)).outline(INK);
}
