// Lines that show until the next tick: `app.drawLine` and its kin.
import { offers } from './late.mjs';
import { Color, Vec3 } from './math/index.mjs';
import { natives } from './natives.mjs';

/** @import { Mat4 } from './math/index.mjs' */
/** @typedef {{ x: number, y: number, z: number }} Point */

const MOST_SEGMENTS = 256;

/** As 0xRRGGBBAA. @param {Color} [color] */
function pack(color = Color.WHITE) {
    const channels = [color.r, color.g, color.b, color.a ?? 1];
    return channels.reduce((sum, part) => sum * 256 + (Math.round(Math.min(Math.max(part, 0), 1) * 255) || 0), 0);
}

/** @param {Point} from @param {Point} to @param {number} rgba */
const join = (from, to, rgba) => natives.drawLine(from.x, from.y, from.z, to.x, to.y, to.z, rgba);

/** @param {Point} start @param {Point} end @param {Color} [color] */
function line(start, end, color) {
    if (typeof start?.x !== 'number' || typeof end?.x !== 'number') throw new TypeError('a line needs two Vec3');
    join(start, end, pack(color));
}

/** @param {Point[]} positions Two a line. @param {Color | Color[]} [colors] One for all, or one a position. */
function lines(positions, colors) {
    if (positions.length % 2 !== 0) throw new RangeError('lines need an even number of positions');
    for (let i = 0; i < positions.length; i += 2) {
        line(positions[i], positions[i + 1], Array.isArray(colors) ? colors[i] : colors);
    }
}

/** @param {number[]} positions Six numbers a line. @param {Color | number[]} [colors] One, or eight numbers a line. */
function lineArrays(positions, colors) {
    if (positions.length % 6 !== 0) throw new RangeError('lines need six numbers each');
    for (let i = 0; i < positions.length; i += 6) {
        const first = i / 6 * 8;
        const color = !colors || colors instanceof Color ? colors : new Color(...colors.slice(first, first + 4));
        natives.drawLine(...positions.slice(i, i + 6), pack(color));
    }
}

/** A circle about each axis. @param {Point} center @param {number} radius @param {Color} [color] */
function sphere({ x, y, z }, radius, color, segments = 20) {
    const rgba = pack(color), count = Math.min(segments, MOST_SEGMENTS);
    for (let i = 1, a = radius, b = 0; i <= count; i++) {
        const c = radius * Math.cos(2 * Math.PI * i / count), d = radius * Math.sin(2 * Math.PI * i / count);
        natives.drawLine(x + a, y + b, z, x + c, y + d, z, rgba);
        natives.drawLine(x + a, y, z + b, x + c, y, z + d, rgba);
        natives.drawLine(x, y + a, z + b, x, y + c, z + d, rgba);
        a = c;
        b = d;
    }
}

/** @param {Point} min @param {Point} max @param {Color} [color] @param {Mat4} [matrix] */
function box(min, max, color, matrix) {
    const corners = Array.from({ length: 8 }, (_, bits) => {
        const corner = new Vec3((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z);
        return matrix ? matrix.transformPoint(corner, corner) : corner;
    });
    const rgba = pack(color);
    corners.forEach((corner, bits) => {
        for (const axis of [1, 2, 4]) {
            if (!(bits & axis)) join(corner, corners[bits | axis], rgba);
        }
    });
}

offers['debug_lines.mjs'] = { line, lines, lineArrays, sphere, box };
