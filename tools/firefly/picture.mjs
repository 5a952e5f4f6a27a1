// A picture to draw pixel art on. A colour is '#rrggbb' or '#rrggbbaa', and y counts downwards.
import { png } from '../art/png.mjs';
import { mix, range, TAU } from '../art/shapes.mjs';

/** @typedef {string | undefined} Color Undefined draws nothing. */
/** @typedef {Color | ((x: number, y: number) => Color)} Paint */

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** @param {string} color */
const bytesOf = (color) => [1, 3, 5, 7].map((at) => parseInt(color.padEnd(9, 'f').slice(at, at + 2), 16));

/** @type {(from: string, to: string, share: number) => string} */
export const blend = (from, to, share) =>
    `#${mix(bytesOf(from), bytesOf(to), share).map((byte) => Math.round(byte).toString(16).padStart(2, '0')).join('')}`;

/** `count` colours that pass evenly through those given. @param {string[]} stops @param {number} count */
export const shades = (stops, count) => range(count).map((index) => {
    const at = index / (count - 1) * (stops.length - 1), stop = Math.min(Math.floor(at), stops.length - 2);
    return blend(stops[stop], stops[stop + 1], at - stop);
});

/**
 * The colour that is `share` of the way along, in flat bands that are dithered where they meet.
 * @param {string[]} colors @param {number} share @param {number} x @param {number} y
 */
export function band(colors, share, x, y, dither = 0.5) {
    const index = Math.round(share * (colors.length - 1) + dither * ((BAYER[(y & 3) * 4 + (x & 3)] + 0.5) / 16 - 0.5));
    return colors[Math.max(0, Math.min(index, colors.length - 1))];
}

/** From 0 to 1, and always the same for the same whole numbers. @param {number[]} keys */
export function chance(...keys) {
    const stir = (/** @type {number} */ value) => Math.imul(value ^ value >>> 15, 0x2c1b3c6d);
    return (stir(keys.reduce((hash, key) => stir(stir(hash + key)) + 1, 0x9e37)) >>> 0) / 2 ** 32;
}

/** A line, from about -1 to 1, that repeats as `turn` goes from 0 to 1. @type {(...keys: number[]) => number} */
export const rolling = (turn, seed, waves = 6) => range(waves).reduce((sum, index) =>
    sum + Math.sin(TAU * (turn * Math.round(1.7 ** (index + 1)) + chance(seed, index))) * 0.55 ** (index + 1), 0);

export class Picture {
    /** @param {number} width @param {number} height @param {boolean} wraps What leaves one side enters the other. */
    constructor(width, height, wraps = false) {
        this.width = width;
        this.height = height;
        this.wraps = wraps;
        /** @type {Color[]} */
        this.pixels = Array(width * height).fill(undefined);
    }

    /** Frames of one size, in rows. @param {Picture[]} frames */
    static sheet(frames, columns = frames.length) {
        const [{ width, height }] = frames;
        return new Picture(width * columns, height * Math.ceil(frames.length / columns)).fill((x, y) =>
            frames[Math.floor(y / height) * columns + Math.floor(x / width)]?.get(x % width, y % height));
    }

    /** @param {number} x @param {number} y */
    #indexOf(x, y) {
        const column = this.wraps ? (x + this.width) % this.width : x;
        return column < 0 || column >= this.width || y < 0 || y >= this.height ? -1 : y * this.width + column;
    }

    /** @param {number} x @param {number} y */
    get(x, y) {
        return this.pixels[this.#indexOf(x, y)];
    }

    /** @param {number} x @param {number} y @param {Paint} paint */
    dot(x, y, paint) {
        const column = Math.round(x), row = Math.round(y), index = this.#indexOf(column, row);
        if (index < 0) return this;
        this.pixels[index] = (typeof paint === 'function' ? paint(column, row) : paint) ?? this.pixels[index];
        return this;
    }

    /** @param {number} left @param {number} top @param {number} width @param {number} height @param {Paint} paint */
    box(left, top, width, height, paint) {
        for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) this.dot(left + x, top + y, paint);
        return this;
    }

    /** @param {Paint} paint */
    fill(paint) {
        return this.box(0, 0, this.width, this.height, paint);
    }

    /**
     * Several colours shade it as a ball that is lit from above, the darkest first.
     * @param {number} x @param {number} y @param {number} wide @param {number} high @param {Paint | string[]} paint
     */
    oval(x, y, wide, high, paint) {
        for (let row = Math.floor(y - high); row <= y + high; row++) {
            for (let column = Math.floor(x - wide); column <= x + wide; column++) {
                const u = (column - x) / wide, v = (row - y) / high;
                if (u * u + v * v > 1) continue;
                const lit = 1.15 - Math.hypot(u - 0.25, v + 0.5) / 1.35;
                this.dot(column, row, Array.isArray(paint) ? band(paint, lit, column, row, 0) : paint);
            }
        }
        return this;
    }

    /** A Bézier curve, whose radius goes `from` one `to` another. @param {number[][]} points @param {Paint} paint */
    stroke(points, paint, from = 0, to = from) {
        /** @type {(hull: number[][], share: number) => number[]} */
        const pointAt = (hull, share) =>
            (hull.length > 1 ? pointAt(hull.slice(1).map((next, i) => mix(hull[i], next, share)), share) : hull[0]);
        const spans = points.slice(1)
            .map(([x, y], i) => Math.max(Math.abs(x - points[i][0]), Math.abs(y - points[i][1])));
        const steps = Math.ceil(spans.length * Math.max(1, ...spans));
        for (const step of range(steps + 1)) {
            const [x, y] = pointAt(points, step / steps), radius = from + (to - from) * step / steps;
            if (radius < 0.75) this.dot(x, y, paint);
            else this.oval(x, y, radius, radius, paint);
        }
        return this;
    }

    /** @param {number} left @param {number} top @param {string[]} rows @param {Record<string, Color>} colors */
    stamp(left, top, rows, colors) {
        rows.forEach((row, y) => [...row].forEach((letter, x) => this.dot(left + x, top + y, colors[letter])));
        return this;
    }

    /** Repaints what has been drawn. @param {(x: number, y: number, color: string) => Color} paint */
    recolor(paint) {
        return this.fill((x, y) => {
            const color = this.get(x, y);
            return color && paint(x, y, color);
        });
    }

    /** @param {string} color */
    outline(color) {
        const touches = (/** @type {number} */ x, /** @type {number} */ y) =>
            this.get(x - 1, y) ?? this.get(x + 1, y) ?? this.get(x, y - 1) ?? this.get(x, y + 1);
        return new Picture(this.width, this.height).fill((x, y) => this.get(x, y) ?? (touches(x, y) && color));
    }

    png() {
        const bytes = new Map([...new Set(this.pixels)].map((color) => [color, bytesOf(color ?? '#00000000')]));
        return png(this.width, this.height, (x, y) => bytes.get(this.get(x, y)) ?? []);
    }
}
