// Shapes that shine, drawn from their distance fields.
import { png } from '../art/png.mjs';

/** @typedef {number[]} Point */
/** @typedef {[rgb: number, amount: number, opacity?: number]} Paint Light to add, and how much it hides. */

/** @type {(value: number) => number} */
export const saturate = (value) => Math.min(Math.max(value, 0), 1);
/** @type {(distance: number, width: number) => number} */
export const glow = (distance, width) => Math.exp(-((distance / width) ** 2));

/** To the line through some points. @param {Point[]} points @param {number} x @param {number} y */
export const distanceToLine = (points, x, y) => Math.min(...points.slice(1).map(([bx, by], index) => {
    const [ax, ay] = points[index], dx = bx - ax, dy = by - ay;
    const share = saturate(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy));
    return Math.hypot(x - ax - share * dx, y - ay - share * dy);
}));

/** To a polygon, and negative inside. @param {Point[]} corners @param {number} x @param {number} y */
export function distanceTo(corners, x, y) {
    const outline = [...corners, corners[0]];
    const crossings = corners.filter(([ax, ay], index) => {
        const [bx, by] = outline[index + 1];
        return ay > y !== by > y && x < ax + (bx - ax) * (y - ay) / (by - ay);
    });
    return distanceToLine(outline, x, y) * (crossings.length % 2 ? -1 : 1);
}

/** The upper half of an outline, and its mirror image. @param {Point[]} half */
export const mirrored = (half) => [...half, ...half.filter(([, y]) => y !== 0).map(([x, y]) => [x, -y]).reverse()];

/** A bright edge around a dark body. @type {(distance: number, rgb: number, line: number) => Paint[]} */
export const neon = (distance, rgb, line) => [
    [rgb, 0.8 * glow(distance, line) + 0.3 * glow(distance, 3 * line)],
    [rgb, distance < 0 ? 0.25 : 0, saturate(0.5 - distance / line)],
    [0xffffff, 0.6 * glow(distance, line / 1.6)],
];

/**
 * Frames, one above another. In each, `x` and `y` count from the middle in halves of its height.
 * @param {number} width @param {number} height @param {number} frames
 * @param {(x: number, y: number, frame: number) => Paint[]} paintAt
 */
export const sheet = (width, height, frames, paintAt) => png(width, height * frames, (column, row) => {
    const x = (2 * column + 1 - width) / height, y = (2 * (row % height) + 1 - height) / height;
    const paints = paintAt(x, y, Math.floor(row / height));
    const light = [16, 8, 0].map((shift) =>
        paints.reduce((sum, [rgb, amount]) => sum + (rgb >> shift & 255) / 255 * amount, 0));
    const alpha = saturate(Math.max(...light, ...paints.map(([, , opacity = 0]) => opacity)));
    return alpha < 0.004 ? [0, 0, 0, 0] : [...light.map((part) => 255 * saturate(part / alpha)), 255 * alpha];
});
