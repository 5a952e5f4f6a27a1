// A land's sheet of tiles, and its tree.
import { range, TAU } from '../art/shapes.mjs';
import { CREAM, INK, RED, WOOD } from './palette.mjs';
import { band, chance, Picture } from './picture.mjs';
import { foliage } from './plants.mjs';

/** @import { Land } from './palette.mjs' */

const tile = () => new Picture(16, 16);

/** The middles of the stones that the ground is made of, with those of the tiles around. */
const STONES = [[3, 3], [11, 1], [8, 9], [15, 8], [2, 13]].flatMap(([x, y]) =>
    range(9).map((index) => [x + 16 * (index % 3 - 1), y + 16 * (Math.floor(index / 3) - 1)]));

/** @param {Land} land @param {number} joins Where there is more ground: 1 above, 2 right, 4 below and 8 left. */
function ground({ rock, leaf }, joins) {
    /** @type {(x: number, y: number) => number[]} How far each open side is. */
    const sides = (x, y) => [y, 15 - x, 15 - y, x].map((distance, side) => (joins >> side & 1 ? 99 : distance));
    return tile().fill((x, y) => {
        const [top, right, bottom, left] = sides(x, y), across = Math.min(left, right);
        if (across + top < 2 || across + bottom < 4 || Math.min(across, bottom) < chance(x >> 2, y >> 2) - 0.6) return;
        const turf = 4 + [1, 2, 3, 2, 0, 1, 3, 4, 3, 1, 0, 1, 2, 2, 1, 0][x] + Math.max(0, 3 - across);
        if (top < turf) return leaf[top === 0 ? 4 : top < 2 + chance(x) * 1.3 ? 3 : top < turf - 1 ? 2 : 1];
        if (top === turf) return rock[0];
        const [near, next] = STONES.map(([u, v]) => ({ u, v, far: Math.hypot(x - u, y - v) }))
            .sort((a, b) => a.far - b.far);
        const light = Math.max(0, 1 - Math.min(...sides(near.u, near.v).map((far, side) => far - (side ? 0 : 6))) / 9);
        if (next.far - near.far < 1.1) return rock[Number(light > 0.6)];
        return band(rock, 0.2 + 0.6 * Math.min(light, 1) + (y < near.v - 1 ? 0.22 : 0) * light, x, y, 0);
    });
}

/** Grass, some of it in flower. @param {Land} land @param {number} kind */
function tuft({ leaf, bloom }, kind) {
    const picture = tile();
    for (const blade of range(7)) {
        const x = 1 + 2.2 * blade, height = 1 + (2 + kind % 4 * 2) * chance(kind, blade);
        const lean = 4 * chance(blade, kind, 1) - 2;
        picture.stroke([[x, 15], [x, 15 - height], [x + lean, 15 - height]], leaf[2 + blade % 2]);
    }
    const x = 4 + kind % 3 * 3, colors = { p: bloom[0], o: bloom[1], s: leaf[2], c: CREAM[0] };
    if (kind === 4) picture.stamp(x, 6, ['.p.', 'pop', '.p.', '.s.', '.s', '.ss', '.s', '.s', '.s', '.s'], colors);
    if (kind === 5) picture.stamp(2, 10, ['.ppp', 'poppp', '..c...pop', '..c....c', '..c....c', '..c....c'], colors);
    if (kind === 6)
        picture.stamp(x, 3, ['.ss', 's..s', 's..p', 's.pop', 's', 'ss', 's.p', 'spop', 's', 's', 's'], colors);
    return picture;
}

/** @param {Land} land @param {number} kind */
function vine({ leaf, bloom }, kind) {
    const picture = tile();
    for (const strand of range(3)) {
        const x = 2 + 5 * strand + kind % 2, length = 3 + Math.floor(12 * chance(kind, strand, 5));
        for (const y of range(length))
            picture.dot(x, y, leaf[1]).dot(x + (y % 4 ? 1 : -1), y, y % 2 ? undefined : leaf[2]);
        if (length > 10) picture.dot(x, length, bloom[0]);
    }
    return picture;
}

/** @param {number} kind */
function thorns(kind) {
    const picture = new Picture(16, 16, true);
    for (const spike of range(4)) {
        const x = 2 + 4 * spike, tip = [x + 4 * chance(kind, spike) - 2, 3 + 5 * ((spike + kind) % 2)];
        picture.stroke([[x, 15], tip],
            (u, y) => (y < tip[1] + 2 ? CREAM[1] : band(RED, (16 - y) / 13, u, y, 0)), 1.9, 0.3);
    }
    return picture.stroke([[0, 14], [5, 10], [10, 17], [15, 14]], RED[0], 1).outline(INK);
}

/** @param {Land} land */
const bough = ({ leaf }) => tile().fill((x, y) => {
    const moss = 1.5 + 2 * chance(x >> 1, 3);
    if (y < moss) return leaf[y ? 3 : 4];
    return [WOOD[2], WOOD[2], WOOD[2], WOOD[2], WOOD[1], x % 9 < 6 ? WOOD[1] : INK, INK][y];
});

/** @param {Land} land @param {number} step */
const ripples = ({ water }, step) => tile().fill((x, y) => {
    const depth = y - 4 - Math.round(Math.sin(TAU * (x / 16 + step / 7)) * 0.8);
    if (depth < 2) return water[3 - depth];
    const glints = y % 3 === 0 && (x + 5 * y + (y % 2 ? step : 7 - step) * 16 / 7) % 16 < 9 - y / 2;
    return glints ? water[2] : band([water[1], water[0]], (y - 8) / 8, x, y, 1);
});

/**
 * Ground 0 to 15, grass 16 to 23, vines 24 to 27, thorns 28 to 30, a bough 31, ripples 32 to 38, and deep water 39.
 * @param {Land} land
 */
export const tiles = (land) => Picture.sheet([
    ...range(16).map((joins) => ground(land, joins)),
    ...range(8).map((kind) => tuft(land, kind)),
    ...range(4).map((kind) => vine(land, kind)),
    ...range(3).map(thorns),
    bough(land),
    ...range(7).map((step) => ripples(land, step)),
    tile().fill(land.water[0]),
], 8);

/** A tree, and a bush in a frame of the same size. @param {Land} land */
export function plants({ leaf, rock }) {
    /** @type {(x: number, y: number) => string} */
    const bark = (x, y) =>
        band(rock.slice(1), 0.4 + (x - 56) / 22 + chance(x, y + 3 * x >> 3) / 3 - (y < 78 ? 0.4 : 0), x, y, 0);
    const tree = new Picture(112, 128).stroke([[56, 127], [48, 96], [64, 80], [54, 40]], bark, 7, 3);
    for (const side of [-1, 1]) {
        tree.stroke([[55, 114], [56 + 6 * side, 126], [56 + 16 * side, 128]], bark, 4, 1.5)
            .stroke([[56, 86 + 6 * side], [56 + 20 * side, 76], [56 + 28 * side, 52]], bark, 3, 1.5);
    }
    for (const [x, y, size] of [[56, 24, 26], [32, 38, 22], [82, 38, 22], [56, 46, 22], [22, 56, 16], [90, 58, 16]])
        foliage(tree, x, y, size, leaf.slice(0, 4));
    const bush = new Picture(112, 128);
    for (const [x, y, size] of [[52, 118, 14], [68, 123, 11], [40, 125, 9]])
        foliage(bush, x, y, size, leaf.slice(0, 3));
    return Picture.sheet([tree, bush]);
}
