// The game's pictures, by the names of their files.
import { dice, range, TAU } from '../art/shapes.mjs';
import { distanceTo, distanceToLine, glow, mirrored, neon, saturate, sheet } from './neon.mjs';

/** @import { Paint, Point } from './neon.mjs' */

const WHITE = 0xffffff, BLUE = 0x40c8ff, GOLD = 0xffb040;
const HULL = mirrored([[0.8, 0], [-0.55, 0.62], [-0.25, 0]]);

/** Each with the flame that it carries before it. */
const ships = () => sheet(160, 64, 2, (across, y, frame) => {
    const x = across + 1.5, rgb = [BLUE, GOLD][frame], ahead = saturate((x - 0.6) / 2.8);
    const flame = (1 - ahead) ** 0.8 * saturate(ahead * 12) * glow(y, 0.12 + 0.42 * Math.sin(ahead * 2.2));
    return [...neon(distanceTo(HULL, x, y), rgb, 0.08), [WHITE, glow(Math.hypot(x - 0.05, y), 0.13)],
        [rgb, 0.75 * flame], [WHITE, 0.3 * flame ** 3]];
});

/** Gnats, darts and beetles, each with its wings out and in. Then all of them again, as they hunt. */
const motes = () => sheet(24, 24, 12, (x, y, frame) => {
    const wing = frame % 2 ? 0.35 : 0.6, breed = Math.floor(frame % 6 / 2);
    const rgb = (frame < 6 ? [0xff38d0, 0xb0ff38, 0xff3060] : [0xff4018, 0xff8820, 0xff5010])[breed];
    const body = distanceTo(mirrored([
        [[0.75, 0], [-0.55, wing], [-0.2, 0]],
        [[0.85, 0], [-0.2, wing / 2.5], [-0.8, 0]],
        [[0.7, 0], [0.3, 0.45], [-0.35, wing + 0.05], [-0.65, 0.2]],
    ][breed]), x, y);
    if (breed === 2) return neon(body, rgb, 0.1);
    return [[rgb, (frame < 6 ? 0.55 : 0.85) * glow(Math.max(body, 0), 0.12)],
        [frame < 2 ? 0x3030ff : rgb, 0.25 * glow(Math.hypot(x, y), 0.5)]];
});

/** Stars within stars, around a hot core. @param {number} size @param {number} points @param {number[]} colors */
function nest(size, points, colors) {
    const stars = colors.map((_, ring) => range(2 * points).map((corner) => {
        const radius = (corner % 2 ? 0.56 : 0.86) * 0.62 ** ring, angle = (corner + ring) * TAU / (2 * points);
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
    }));
    return sheet(size, size, 1, (x, y) => [
        ...stars.flatMap((star, ring) => neon(distanceTo(star, x, y), colors[ring], 5.5 / size)),
        [0xffb0e0, 1.2 * glow(Math.hypot(x, y), 0.15)],
    ]);
}

const hive = () => nest(160, 6, [0x9a40ff, 0xff3090]);
const queen = () => nest(288, 9, [0xff2858, 0xff7a20, 0xc040ff]);

function tether() {
    const roll = dice(5), strands = range(18).map(() => range(25).map(() => roll() - 0.5));
    return sheet(384, 48, 6, (x, y, frame) => {
        const along = (x + 8) / 16, knot = Math.floor(along * 24), slack = Math.sin(Math.PI * along) ** 0.4;
        const arcs = strands.slice(3 * frame, 3 * frame + 3).reduce((sum, strand) => {
            const at = strand[knot] + (strand[knot + 1] - strand[knot]) * (along * 24 - knot);
            return sum + glow(y - 0.9 * at * slack, 0.075);
        }, 0);
        const light = 0.5 * glow(y, 0.45) * slack + 0.4 * arcs;
        return [[BLUE, light * (1 - along)], [GOLD, light * along], [WHITE, 0.65 * arcs]];
    });
}

const nova = () => sheet(384, 384, 1, (x, y) => {
    const edge = Math.hypot(x, y) - 0.95;
    return [[WHITE, 0.9 * glow(edge, 0.012)], [0x58b8ff, 0.6 * glow(edge, edge < 0 ? 0.16 : 0.018)]];
});

const gift = () => sheet(64, 64, 1, (x, y) => {
    const cross = Math.max(Math.max(Math.abs(x), Math.abs(y)) - 0.3, Math.min(Math.abs(x), Math.abs(y)) - 0.09);
    return [...neon(Math.hypot(x, y) - 0.55, 0x40ffa8, 0.06), [WHITE, glow(Math.max(cross, 0), 0.04)]];
});

const compass = () => sheet(64, 64, 1, (x, y) => [-0.45, 0].flatMap((at) =>
    neon(distanceToLine([[at, 0.5], [at + 0.45, 0]], x, Math.abs(y)), 0xff3090, 0.07)));

/** The red at the edges of the screen, when the shield is hurt. */
const pain = () => sheet(96, 96, 1, (x, y) => [[0xff1830, 0.6 * saturate((x ** 4 + y ** 4) ** 0.25 * 2 - 1.2) ** 2]]);

/** The strokes of each letter of the name. @type {Point[][][]} */
const LETTERS = [
    [[[1, -1], [-0.6, -1], [-1, -0.65], [-1, -0.3], [-0.6, 0], [0.6, 0], [1, 0.3], [1, 0.65], [0.6, 1], [-1, 1]]],
    [[[-1.1, -1], [-0.7, 1], [0, -0.2], [0.7, 1], [1.1, -1]]],
    [[[-1.1, 1], [0, -1], [1.1, 1], [0, 0.4], [-1.1, 1]]],
    [[[-0.9, 1], [-0.9, -1], [0.5, -1], [0.9, -0.65], [0.9, -0.2], [0.5, 0.15], [-0.9, 0.15]], [[0.1, 0.15], [0.9, 1]]],
    [[[-1, 1], [-1, -1], [0, 0.3], [1, -1], [1, 1]]],
];

const name = () => sheet(840, 210, 1, (x, y) => {
    const distance = Math.min(...LETTERS.flatMap((strokes, place) =>
        strokes.map((stroke) => distanceToLine(stroke, 2 * x + 0.3 * y - 2.85 * (place - 2), 2 * y))));
    const along = saturate(0.5 + x / 7), light = 0.9 * glow(distance, 0.14) + 0.3 * glow(distance, 0.42);
    return [[0xff2e93, light * (1 - along)], [0x7050ff, light * along], [WHITE, 0.9 * glow(distance, 0.07)]];
});

/** A lattice, and the wall that holds the ships in. A pixel is a tenth of a unit. */
const arena = () => sheet(940, 560, 1, (across, down) => {
    const x = 28 * across, y = 28 * down;
    const wall = Math.hypot(Math.max(Math.abs(x) - 43, 0), Math.max(Math.abs(y) - 24, 0)) - 2;
    const lattice = Math.max(...[x, y].map((part) => glow(part - 4 * Math.round(part / 4), 0.07)));
    return [[0x6a50ff, 0.8 * glow(wall, 0.12) + 0.2 * glow(wall, 0.7) + (wall < 0 ? 0.1 * lattice : 0)]];
});

/** Its waves fit its width a whole number of times, so it has no seam. */
function nebula() {
    const roll = dice(11), size = 768;
    /** @type {() => (x: number, y: number) => number} */
    const cloud = () => {
        const waves = range(14).map((index) =>
            [...range(2).map(() => Math.round((roll() - 0.5) * (3 + index))), TAU * roll(), 1 / (2 + index)]);
        return (x, y) => saturate(waves.reduce((sum, [a, b, phase, level]) =>
            sum + 0.5 * level * Math.sin(Math.PI * (a * x + b * y) + phase), 0.35)) ** 2;
    };
    const violet = cloud(), teal = cloud();
    return sheet(size, size, 1, (x, y) => /** @type {Paint[]} */ ([
        [0x060412, 1, 1], [0x2a1050, 0.6 * violet(x, y)], [0x06304a, 0.5 * teal(x, y)],
        [0xb8c8ff, roll() < 0.0009 ? 0.6 * roll() : 0],
    ]));
}

export const pictures = { ships, motes, hive, queen, tether, nova, gift, compass, pain, name, arena, nebula };
