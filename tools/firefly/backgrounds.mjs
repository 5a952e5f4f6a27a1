// The layers behind a land. Each repeats from side to side.
import { ramp, range, TAU } from '../art/shapes.mjs';
import { FLAME, MINT } from './palette.mjs';
import { band, blend, chance, Picture, rolling, shades } from './picture.mjs';
import { fern, foliage, pine, trunk, willow } from './plants.mjs';

/** @import { Land } from './palette.mjs' */
/** @import { Silhouette } from './plants.mjs' */

const WIDTH = 640, HEIGHT = 288;

const layer = () => new Picture(WIDTH, HEIGHT, true);

/** @param {Land} land @param {number} starry How far down the stars go. */
function sky(land, starry) {
    const colors = shades(land.sky, 19), picture = layer().fill((x, y) => band(colors, (y - 20) / 165, x, y));
    for (const star of range(2.5 * starry)) {
        const x = Math.floor(WIDTH * chance(star, 1)), y = Math.floor(starry * chance(star, 2));
        const color = blend(picture.get(x, y) ?? '', '#ffffff', (1 - y / starry) * (0.3 + 0.7 * chance(star, 3)));
        if (star % 23) picture.dot(x, y, color);
        else picture.stamp(x, y, ['.o.', 'oWo', '.o.'], { o: color, W: '#ffffff' });
    }
    return picture;
}

/** The sun or the moon, in rings of light. @type {(sky: Picture, at: number[], colors: string[]) => Picture} */
function orb(picture, [x, y, radius], colors) {
    for (const ring of [2.3, 1.7, 1.3])
        picture.oval(x, y, radius * ring, radius * ring, (u, v) => blend(picture.get(u, v) ?? '', colors[0], 0.12));
    return picture.oval(x, y, radius, radius, (u, v) => band(colors, 0.5 + (y - v) / radius / 1.6, u, v));
}

/** @type {(sky: Picture, at: number[]) => Picture} */
function moon(picture, [x, y, radius]) {
    orb(picture, [x, y, radius], ['#bfe6dc', '#dcf5e6', '#f4fff0']);
    for (const [u, v, size] of [[-0.35, -0.3, 0.22], [0.3, 0.15, 0.3], [-0.25, 0.5, 0.14], [0.35, -0.5, 0.1]])
        picture.oval(x + u * radius, y + v * radius, size * radius, size * radius * 0.85, '#aed6d4');
    return picture;
}

/** @param {Picture} picture */
const aurora = (picture) => picture.recolor((x, y, color) => {
    const above = 112 + 30 * rolling(x / WIDTH, 4, 3) - (x - 320) / 9 - y, reach = 55 + 22 * rolling(x / 90, 2);
    const strength = above < 0 ? ramp(-5, 0, above) : (1 - ramp(0, reach, above)) ** 2;
    return band(shades([color, blend(color, MINT[1], 0.35), blend(color, MINT[2], 0.55)], 7), strength, x, y, 1);
});

/** Long clouds that are lit from below. @param {Land} land */
function clouds({ sky: colors }) {
    const picture = layer();
    for (const cloud of range(9)) {
        const x = WIDTH * (cloud + chance(cloud, 7)) / 9, y = 52 + cloud * 37 % 84, shade = Math.floor(y / 30);
        for (const [drop, color] of /** @type {const} */ ([[1, colors[shade + 2]], [-1, colors[shade]]])) {
            for (const puff of range(6)) {
                const size = 1 - Math.abs(puff - 2.5) / 4;
                const middle = y + drop + 5 * chance(cloud, puff) - 3 * size;
                picture.oval(x + 13 * puff, middle, 26 * size, 4.5 * size, color);
            }
        }
    }
    return picture;
}

/** Sinks a layer's foot in mist. @type {(picture: Picture, land: Land, from: number, share: number) => Picture} */
const misted = (picture, { haze }, from, share) => picture.recolor((x, y, color) =>
    band(shades([color, blend(color, haze, share)], 5), ramp(from, from + 50, y), x, y));

/** @param {Land} land @param {number} height */
function mountains(land, height) {
    const top = (/** @type {number} */ x) =>
        172 - height + height * Math.abs(rolling(x / WIDTH, 11, 5)) * 1.3 + 3 * rolling(x / 80, 3);
    const lit = blend(land.far[0], land.sky[6], 0.25);
    return misted(layer().fill((x, y) => {
        const across = x + 9 * rolling(y / 150, 5);
        const faces = top(across + 7) > top(across - 7) && y < top(x) + height * 0.6;
        return y < top(x) ? undefined : faces ? lit : land.far[0];
    }), land, 145, 0.8);
}

/** @type {(land: Land, depth: number, tree: Silhouette, count: number, height: number) => Picture} */
function woods(land, depth, tree, count, height) {
    const foot = (/** @type {number} */ x) => 168 + 22 * depth + 14 * rolling(x / WIDTH, depth, 3);
    const color = land.far[depth], picture = layer().fill((x, y) => (y > foot(x) ? color : undefined));
    for (const index of range(count)) {
        const x = Math.round(WIDTH * (index + chance(index, depth)) / count);
        tree(picture, x, Math.round(foot(x)) + 3, height * (0.5 + chance(depth, index) ** 2 * 0.7), color);
    }
    return misted(picture, land, 160 + 22 * depth, 0.75 - 0.2 * depth);
}

/** Ferns, under great trunks and a roof of leaves if it has any. @param {Land} land @param {number[]} trunks */
function thicket(land, trunks) {
    const color = land.far[3], rim = blend(color, land.far[1], 0.45), picture = layer();
    const leaves = [rim, color, color, color];
    for (const x of trunks) {
        trunk(picture, x, 6 + 5 * chance(x, 1), color);
        for (const clump of range(9))
            foliage(picture, x + 19 * (clump - 4), Math.round(10 + 38 * chance(x, clump)), 30, leaves);
    }
    picture.fill((x, y) => (y > 238 + 8 * rolling(x / WIDTH, 8) ? color : undefined));
    for (const index of range(26))
        fern(picture, 25 * index + Math.round(14 * chance(index)), 242, 14 + 20 * chance(index, 9), color);
    return picture.recolor((x, y) => (picture.get(x + 2, y) || y > 200 ? undefined : rim));
}

/** From the back: the sky, clouds, mountains, far woods, near woods and a thicket. */
export const backgrounds = {
    /** @param {Land} land */
    glade: (land) => [
        orb(sky(land, 90), [384, 134, 27], [FLAME[2], '#ffe08f', FLAME[3]]), clouds(land), mountains(land, 42),
        woods(land, 1, pine, 90, 30), woods(land, 2, pine, 34, 70), thicket(land, [150, 350, 570]),
    ],
    /** @param {Land} land */
    marsh: (land) => [
        moon(sky(land, 150), [396, 92, 26]), clouds(land), mountains(land, 24),
        woods(land, 1, willow, 20, 40), woods(land, 2, willow, 7, 92), thicket(land, [30, 290]),
    ],
    /** @param {Land} land */
    heights: (land) => [
        moon(aurora(sky(land, 200)), [222, 68, 11]), clouds(land), mountains(land, 66),
        woods(land, 1, pine, 90, 30), woods(land, 2, pine, 30, 90), thicket(land, []),
    ],
};

/** White, to be tinted and to drift in front of everything. */
export const mist = () => new Picture(WIDTH, 64).fill((x, y) => {
    const thickness = 1 - Math.abs(y - 34 - 10 * rolling(x / WIDTH, 6, 4)) / (17 + 7 * Math.sin(3 * TAU * x / WIDTH));
    return band(shades(['#ffffff00', '#ffffffff'], 5), thickness, x, y, 1);
});
