import { clamp } from './scalar.mjs';

/** Straight lines between keys. */
export const CURVE_LINEAR = 0;
/** Eases out of each key and into the next. */
export const CURVE_SMOOTHSTEP = 1;
/** A smooth line through the keys. */
export const CURVE_SPLINE = 4;
/** Holds each key's value until the next. */
export const CURVE_STEP = 5;

/** How many keys come at or before `time`. @param {number[][]} keys @param {number} time */
function countUpTo(keys, time) {
    let low = 0, high = keys.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        if (keys[middle][0] > time) high = middle;
        else low = middle + 1;
    }
    return low;
}

/** The slope across key `i`, from one neighbour to the other. @param {number[][]} keys @param {number} i */
function slopeAt(keys, i) {
    const before = keys[i - 1] ?? keys[i], after = keys[i + 1] ?? keys[i];
    return (after[1] - before[1]) / (after[0] - before[0]);
}

/** A number that changes with time, through keys. */
export class Curve {
    /** Takes time, value, time, value and so on. @param {ArrayLike<number>} [data] */
    constructor(data) {
        /** Each is a time and a value. Call `sort` after changing a time. @type {number[][]} */
        this.keys = [];
        /** One of the `CURVE_` constants. @type {number} */
        this.type = CURVE_SMOOTHSTEP;
        /** How steeply a spline passes through its keys: 0 is flat, and 0.5 is a Catmull-Rom spline. */
        this.tension = 0.5;
        for (let i = 1; data && i < data.length; i += 2) this.keys.push([data[i - 1], data[i]]);
        this.sort();
    }

    /** The number of keys. */
    get length() {
        return this.keys.length;
    }

    /** Adds a key, after any others at that time, and returns it. @param {number} time @param {number} value */
    add(time, value) {
        const key = [time, value];
        this.keys.splice(countUpTo(this.keys, time), 0, key);
        return key;
    }

    /** Removes a key and returns it. @param {number} index */
    remove(index) {
        return index >= 0 && index < this.keys.length ? this.keys.splice(index, 1)[0] : null;
    }

    clear() {
        this.keys.length = 0;
        return this;
    }

    /** @param {number} index */
    get(index) {
        return this.keys[index];
    }

    /** Puts the keys in order of time. */
    sort() {
        this.keys.sort((a, b) => a[0] - b[0]);
    }

    /** The key nearest to `time`; of two, the later. @param {number} time */
    closest(time) {
        const { keys } = this;
        if (keys.length === 0) return null;
        time = clamp(time, keys[0][0], keys[keys.length - 1][0]);
        let nearest = null, least = Infinity;
        for (const key of keys) {
            const gap = Math.abs(key[0] - time);
            if (gap <= least) {
                least = gap;
                nearest = key;
            }
        }
        return nearest;
    }

    /** Beyond the keys, the nearest one's value; with no keys, 0. @param {number} time */
    value(time) {
        const { keys, type } = this;
        if (keys.length === 0) return 0;
        if (Number.isNaN(time)) return NaN;
        const next = countUpTo(keys, time);
        if (next === 0) return keys[0][1];
        const from = keys[next - 1], to = keys[next];
        if (!to || type === CURVE_STEP) return from[1];

        const span = to[0] - from[0], t = (time - from[0]) / span;
        const eased = from[1] + (to[1] - from[1]) * (type === CURVE_LINEAR ? t : t * t * (3 - 2 * t));
        if (type !== CURVE_SPLINE) return eased;
        // A Hermite cubic is the eased line, bent by the slopes at its ends.
        const bend = (1 - t) * slopeAt(keys, next - 1) - t * slopeAt(keys, next);
        return eased + 2 * this.tension * span * t * (1 - t) * bend;
    }

    /** @returns {this} */
    clone() {
        const copy = new /** @type {any} */ (this.constructor)();
        copy.keys = this.keys.map((key) => key.slice());
        copy.type = this.type;
        copy.tension = this.tension;
        return copy;
    }
}
