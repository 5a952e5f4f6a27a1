export const DEG_TO_RAD = Math.PI / 180;
export const RAD_TO_DEG = 180 / Math.PI;

/** How far `x` is from `min` to `max`, from 0 to 1. @param {number} min @param {number} max @param {number} x */
function progress(min, max, x) {
    if (min === max) return x <= min ? 0 : 1;
    return clamp((x - min) / (max - min), 0, 1);
}

/** Functions of single numbers. */
export const math = {
    DEG_TO_RAD,
    RAD_TO_DEG,

    /** @param {number} value @param {number} min @param {number} max */
    clamp(value, min, max) {
        return value >= max ? max : value <= min ? min : value;
    },

    /** From `a` at 0 to `b` at 1, and no further. @param {number} a @param {number} b @param {number} alpha */
    lerp(a, b, alpha) {
        return a + (b - a) * (alpha >= 1 ? 1 : alpha <= 0 ? 0 : alpha);
    },

    /** From `a` at 0 to `b` at 1, and beyond. @param {number} a @param {number} b @param {number} alpha */
    lerpUnclamped(a, b, alpha) {
        return a + (b - a) * alpha;
    },

    /** `lerp` for degrees, the shorter way round. @param {number} a @param {number} b @param {number} alpha */
    lerpAngle(a, b, alpha) {
        if (b - a > 180) b -= 360;
        else if (b - a < -180) b += 360;
        return a + (b - a) * clamp(alpha, 0, 1);
    },

    /** Eases from 0 at `min` to 1 at `max`. @param {number} min @param {number} max @param {number} x */
    smoothstep(min, max, x) {
        const t = progress(min, max, x);
        return t * t * (3 - 2 * t);
    },

    /** `smoothstep` with gentler ends. @param {number} min @param {number} max @param {number} x */
    smootherstep(min, max, x) {
        const t = progress(min, max, x);
        return t * t * t * (t * (t * 6 - 15) + 10);
    },

    /** From the game's seeded stream; `max` is left out. @param {number} min @param {number} max */
    random(min, max) {
        return min + (max - min) * Math.random();
    },

    /** Whether `x` lies between two ends, in either order. @param {number} x @param {number} a @param {number} b */
    between(x, a, b, inclusive = false) {
        const min = Math.min(a, b), max = Math.max(a, b);
        return inclusive ? x >= min && x <= max : x > min && x < max;
    },

    /** Rounds up to a multiple. @param {number} x @param {number} multiple */
    roundUp(x, multiple) {
        return multiple === 0 ? x : Math.ceil(x / multiple) * multiple;
    },

    /** For 32-bit integers. @param {number} x */
    isPowerOfTwo(x) {
        return x !== 0 && (x & (x - 1)) === 0;
    },

    /** The least power of two that is at least `x`, for 32-bit integers. @param {number} x */
    nextPowerOfTwo(x) {
        const below = (x - 1) | 0;
        return below < 0 ? 0 : (1 << (32 - Math.clz32(below))) >>> 0;
    },

    /** Nearest by ratio. @param {number} x */
    nearestPowerOfTwo(x) {
        return 2 ** Math.round(Math.log2(x));
    },

    /** The high byte comes first. @param {number} i */
    intToBytes24(i) {
        return [i >> 16 & 255, i >> 8 & 255, i & 255];
    },

    /** The high byte comes first. @param {number} i */
    intToBytes32(i) {
        return [i >>> 24, i >> 16 & 255, i >> 8 & 255, i & 255];
    },

    /** Takes three bytes, highest first, or an array of them. @param {number | ArrayLike<number>} r */
    bytesToInt24(r, g = 0, b = 0) {
        return typeof r === 'object' ? r[0] << 16 | r[1] << 8 | r[2] : r << 16 | g << 8 | b;
    },

    /** Takes four bytes, highest first, or an array of them. @param {number | ArrayLike<number>} r */
    bytesToInt32(r, g = 0, b = 0, a = 0) {
        if (typeof r === 'object') return (r[0] << 24 | r[1] << 16 | r[2] << 8 | r[3]) >>> 0;
        return (r << 24 | g << 16 | b << 8 | a) >>> 0;
    },
};

export const { clamp } = math;
