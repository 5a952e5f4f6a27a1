// Neon shapes, drawn from their distance fields.
import { png } from '../art/png.mjs';
import { dice, range, TAU } from '../art/shapes.mjs';

/** @typedef {number[]} Point */
/** @typedef {[rgb: number, amount: number, opacity?: number]} Paint Light to add, and how much of what is behind it hides. */

/** @type {(value: number) => number} */
const saturate = (value) => Math.min(Math.max(value, 0), 1);
/** @type {(distance: number, width: number) => number} */
const glow = (distance, width) => Math.exp(-((distance / width) ** 2));

/** Negative inside. @param {Point[]} corners @param {number} x @param {number} y */
function distanceTo(corners, x, y) {
    let nearest = Infinity, inside = false;
    corners.forEach(([ax, ay], index) => {
        const [bx, by] = corners[(index + 1) % corners.length], dx = bx - ax, dy = by - ay;
        const share = saturate(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy));
        nearest = Math.min(nearest, Math.hypot(x - ax - share * dx, y - ay - share * dy));
        if (ay > y !== by > y && x < ax + dx * (y - ay) / dy) inside = !inside;
    });
    return inside ? -nearest : nearest;
}

/** The upper half of an outline, and its mirror image. @param {Point[]} half */
const mirrored = (half) => [...half, ...half.filter(([, y]) => y !== 0).map(([x, y]) => [x, -y]).reverse()];

/**
 * Frames, one above another. In each, `x` and `y` count from the middle in halves of its height.
 * @param {number} width @param {number} height @param {number} frames
 * @param {(x: number, y: number, frame: number) => Paint[]} paintAt
 */
const sheet = (width, height, frames, paintAt) => png(width, height * frames, (column, row) => {
    const paints = paintAt((2 * column + 1 - width) / height, (2 * (row % height) + 1 - height) / height, Math.floor(row / height));
    const light = [16, 8, 0].map((shift) => paints.reduce((sum, [rgb, amount]) => sum + (rgb >> shift & 255) / 255 * amount, 0));
    const alpha = saturate(Math.max(...light, ...paints.map(([, , opacity = 0]) => opacity)));
    return alpha < 0.004 ? [0, 0, 0, 0] : [...light.map((part) => 255 * saturate(part / alpha)), 255 * alpha];
});

/** A bright edge around a dark body. @type {(distance: number, rgb: number, line: number) => Paint[]} */
const neon = (distance, rgb, line) => [
    [rgb, 0.8 * glow(distance, line) + 0.3 * glow(distance, 3 * line) + (distance < 0 ? 0.25 : 0), saturate(0.5 - distance / line)],
    [0xffffff, 0.6 * glow(distance, line / 1.6)],
];

const HULL = mirrored([[0.8, 0], [-0.55, 0.62], [-0.25, 0]]);

/** Each with the flame that it carries before it. */
const ships = () => sheet(160, 64, 2, (across, y, frame) => {
    const x = across + 1.5, rgb = [0x40c8ff, 0xffb040][frame], ahead = saturate((x - 0.6) / 3.2);
    const flame = ahead > 0 ? (1 - ahead) ** 0.8 * saturate(ahead * 12) * glow(y, 0.14 + 0.55 * Math.sin(ahead * 2.2)) : 0;
    return [...neon(distanceTo(HULL, x, y), rgb, 0.08), [0xffffff, glow(Math.hypot(x - 0.05, y), 0.13)], [rgb, 0.75 * flame], [0xffffff, 0.3 * flame ** 3]];
});

/** Gnats, darts and beetles, each with its wings out and in. */
const motes = () => sheet(24, 24, 6, (x, y, frame) => {
    const wing = frame % 2 ? 0.35 : 0.6;
    const body = (/** @type {Point[]} */ half) => distanceTo(mirrored(half), x, y);
    if (frame < 2) return [[0xff2e93, 0.62 * glow(Math.max(body([[0.75, 0], [-0.55, wing], [-0.2, 0]]), 0), 0.13)], [0x6030ff, 0.4 * glow(Math.hypot(x, y), 0.5)]];
    if (frame < 4) return [[0x50ffb0, 0.8 * glow(Math.max(body([[0.85, 0], [-0.2, wing / 2.5], [-0.8, 0]]), 0), 0.11)]];
    return neon(body([[0.7, 0], [0.3, 0.45], [-0.35, wing + 0.05], [-0.65, 0.2]]), 0xff6a20, 0.1);
});

const hive = () => sheet(192, 192, 1, (x, y) => {
    const star = (/** @type {number} */ outer, /** @type {number} */ inner, turn = 0) => distanceTo(range(12).map((corner) => {
        const radius = corner % 2 ? inner : outer, angle = (corner + turn) * TAU / 12;
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
    }), x, y);
    const radius = Math.hypot(x, y);
    return [...neon(star(0.86, 0.56), 0x9a40ff, 0.03), ...neon(star(0.5, 0.3, 1), 0xff3090, 0.024),
        [0xffb0e0, 1.2 * glow(radius, 0.17)], [0x8020c0, 0.35 * glow(radius, 0.5)]];
});

function tether() {
    const roll = dice(5), strands = range(18).map(() => range(25).map(() => roll() - 0.5));
    return sheet(384, 48, 6, (x, y, frame) => {
        const along = (x + 8) / 16, knot = Math.floor(along * 24), slack = Math.sin(Math.PI * along) ** 0.4;
        const arcs = strands.slice(3 * frame, 3 * frame + 3).reduce((sum, strand) => {
            const at = strand[knot] + (strand[knot + 1] - strand[knot]) * (along * 24 - knot);
            return sum + glow(y - 0.9 * at * slack, 0.075);
        }, 0);
        return [[0x40c8ff, (0.5 * glow(y, 0.45) + 0.4 * arcs) * (1 - along)], [0xffb040, (0.5 * glow(y, 0.45) + 0.4 * arcs) * along], [0xffffff, 0.65 * arcs]];
    });
}

const nova = () => sheet(384, 384, 1, (x, y) => {
    const edge = Math.hypot(x, y) - 0.95;
    return [[0xffffff, 0.9 * glow(edge, 0.012)], [0x58b8ff, 0.6 * glow(edge, edge < 0 ? 0.16 : 0.018)]];
});

const gift = () => sheet(64, 64, 1, (x, y) => {
    const cross = Math.min(Math.max(Math.abs(x) - 0.3, Math.abs(y) - 0.09), Math.max(Math.abs(y) - 0.3, Math.abs(x) - 0.09));
    return [...neon(Math.hypot(x, y) - 0.55, 0x40ffa8, 0.06), [0xffffff, glow(Math.max(cross, 0), 0.04)]];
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
    const cloud = () => {
        const waves = range(14).map((index) => [...range(2).map(() => Math.round((roll() - 0.5) * (3 + index))), TAU * roll(), 1 / (2 + index)]);
        return (/** @type {number} */ x, /** @type {number} */ y) =>
            saturate(0.35 + 0.5 * waves.reduce((sum, [a, b, phase, level]) => sum + level * Math.sin(Math.PI * (a * x + b * y) + phase), 0)) ** 2;
    };
    const violet = cloud(), teal = cloud();
    return sheet(size, size, 1, (x, y) =>
        [[0x060412, 1, 1], [0x2a1050, 0.6 * violet(x, y)], [0x06304a, 0.5 * teal(x, y)], [0xb8c8ff, roll() < 0.0009 ? 0.6 * roll() : 0]]);
}

export const pictures = { ships, motes, hive, tether, nova, gift, arena, nebula };
