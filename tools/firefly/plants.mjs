// Trees and leaves, to draw on any picture.
import { range, TAU } from '../art/shapes.mjs';
import { band, chance } from './picture.mjs';

/** @import { Paint, Picture } from './picture.mjs' */

/**
 * A mound of small leaves that is lit from above.
 * @param {Picture} picture @param {number} x @param {number} y @param {number} size @param {string[]} colors
 */
export function foliage(picture, x, y, size, colors) {
    picture.oval(x, y, size * 0.85, size * 0.6, colors[0]);
    const leaves = range(Math.round(size * size / 2)).map((index) => {
        const angle = TAU * chance(x, y, index), far = Math.sqrt(chance(index, x, y));
        const u = far * Math.cos(angle), v = far * Math.sin(angle);
        return { u, v, light: 1.05 - Math.hypot(u - 0.3, v + 0.75) / 1.3 + chance(index) / 8 };
    });
    for (const { u, v, light } of leaves.sort((a, b) => a.light - b.light)) {
        const color = band(colors, light, 0, 0, 0);
        picture.oval(Math.round(x + u * size), Math.round(y + v * size * 0.7) + 0.5, 2.6, 1.6, color);
    }
}

/** @typedef {(picture: Picture, x: number, foot: number, height: number, color: string) => void} Silhouette */

/** @type {Silhouette} */
export function pine(picture, x, foot, height, color) {
    const tier = 3 + Math.round(height / 16);
    picture.box(x - height / 60, foot - height / 2, 1 + height / 30, height, color);
    for (const row of range(Math.round(height * 0.88))) {
        const half = row * 0.2 * (0.55 + 0.6 * (row % tier) / tier) + chance(x, row) * Math.min(row / 8, 1.5);
        picture.box(x - half, foot - height + row, 2 * half + 0.5, 1, color);
    }
}

/** @type {Silhouette} */
export function willow(picture, x, foot, height, color) {
    const top = foot - height * 0.72;
    picture.stroke([[x, foot + 6], [x - height / 6, foot - height / 3], [x, top]], color, height / 18, height / 36);
    for (const [u, v] of [[0, -0.1], [-0.24, 0.04], [0.25, 0.07]]) {
        const middle = Math.round(x + u * height), level = Math.round(top + v * height), reach = Math.round(height / 4);
        foliage(picture, middle, level, reach * 0.9, [color]);
        for (let strand = middle - reach; strand <= middle + reach; strand += 2)
            picture.box(strand, level, 1, height * (0.12 + 0.4 * chance(strand, level) ** 2), color);
    }
}

/** @type {Silhouette} */
export function fern(picture, x, foot, height, color) {
    for (const frond of range(7)) {
        const spread = (frond - 3) * height / 3.5;
        const rise = height * (1 - Math.abs(frond - 3) / 7) * (0.7 + chance(x, frond) / 3);
        const spine = [[x, foot], [x + spread / 4, foot - rise], [x + spread, foot - rise]];
        picture.stroke(spine, color, 1.5, 0.3).stroke(spine, (u, v) => ((u - v) % 3 ? color : undefined), 4.5, 0.5);
    }
}

/**
 * A trunk that goes out of the top of the picture.
 * @param {Picture} picture @param {number} x @param {number} girth @param {Paint} paint
 */
export function trunk(picture, x, girth, paint) {
    const bend = 50 * chance(x) - 25, side = Math.sign(bend), foot = picture.height;
    const spine = [[x, foot], [x + bend, foot * 0.6], [x - bend / 2, foot * 0.3], [x, 0]];
    picture.stroke(spine, paint, girth * 1.4, girth * 0.7)
        .stroke([[x, 130], [x + 34 * side, 104], [x + 44 * side, 40]], paint, girth / 2, 1.5)
        .stroke([[x, 100], [x - 26 * side, 84], [x - 38 * side, 36]], paint, girth / 2.5, 1);
}
