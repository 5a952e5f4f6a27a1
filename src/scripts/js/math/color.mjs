import { clamp } from './scalar.mjs';

/** @param {number} c */
const toLinear = (c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
/** @param {number} c */
const toSrgb = (c) => c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055;
/** @param {number} c */
const toHex = (c) => Math.round(clamp(c, 0, 1) * 255).toString(16).padStart(2, '0');

/** Red, green, blue and alpha, each usually from 0 to 1. */
export class Color {
    static BLACK = Object.freeze(new Color(0, 0, 0));
    static BLUE = Object.freeze(new Color(0, 0, 1));
    static CYAN = Object.freeze(new Color(0, 1, 1));
    static GRAY = Object.freeze(new Color(0.5, 0.5, 0.5));
    static GREEN = Object.freeze(new Color(0, 1, 0));
    static MAGENTA = Object.freeze(new Color(1, 0, 1));
    static RED = Object.freeze(new Color(1, 0, 0));
    static WHITE = Object.freeze(new Color(1, 1, 1));
    static YELLOW = Object.freeze(new Color(1, 1, 0));

    /** Takes the components, or one array of them. @param {number | ArrayLike<number>} [r] */
    constructor(r = 0, g = 0, b = 0, a = 1) {
        if (typeof r === 'object') {
            g = r[1];
            b = r[2];
            a = r[3] ?? 1;
            r = r[0];
        }
        this.r = r;
        this.g = g;
        this.b = b;
        this.a = a;
    }

    /** @param {number} r @param {number} g @param {number} b */
    set(r, g, b, a = 1) {
        this.r = r;
        this.g = g;
        this.b = b;
        this.a = a;
        return this;
    }

    /** @param {Color} color */
    copy(color) {
        this.r = color.r;
        this.g = color.g;
        this.b = color.b;
        this.a = color.a;
        return this;
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)(this.r, this.g, this.b, this.a);
    }

    /** Becomes `from` at 0 and `to` at 1, unclamped. @param {Color} from @param {Color} to @param {number} alpha */
    lerp(from, to, alpha) {
        this.r = from.r + alpha * (to.r - from.r);
        this.g = from.g + alpha * (to.g - from.g);
        this.b = from.b + alpha * (to.b - from.b);
        this.a = from.a + alpha * (to.a - from.a);
        return this;
    }

    /** Leaves alpha as it is. @param {number} scalar */
    mulScalar(scalar) {
        return this.set(this.r * scalar, this.g * scalar, this.b * scalar, this.a);
    }

    /** Becomes `source`, turned from sRGB to linear. @param {Color} [source] */
    linear(source = this) {
        return this.set(toLinear(source.r), toLinear(source.g), toLinear(source.b), source.a);
    }

    /** Becomes `source`, turned from linear to sRGB. @param {Color} [source] */
    gamma(source = this) {
        return this.set(toSrgb(source.r), toSrgb(source.g), toSrgb(source.b), source.a);
    }

    /** @param {Color} color */
    equals(color) {
        return this.r === color.r && this.g === color.g && this.b === color.b && this.a === color.a;
    }

    /** Keeps any component that the array lacks. @param {ArrayLike<number>} array */
    fromArray(array, offset = 0) {
        this.r = array[offset] ?? this.r;
        this.g = array[offset + 1] ?? this.g;
        this.b = array[offset + 2] ?? this.b;
        this.a = array[offset + 3] ?? this.a;
        return this;
    }

    /**
     * Writes the components into `array`, and returns it.
     * @template {{ [index: number]: number }} [T=number[]]
     * @param {T} [array]
     */
    toArray(array = /** @type {any} */ ([]), offset = 0, alpha = true) {
        array[offset] = this.r;
        array[offset + 1] = this.g;
        array[offset + 2] = this.b;
        if (alpha) array[offset + 3] = this.a;
        return array;
    }

    /** Reads '#rrggbb' or '#rrggbbaa'. @param {string} hex */
    fromString(hex) {
        const digits = parseInt(hex.replace('#', ''), 16);
        const rgba = hex.length > 7 ? digits : digits << 8 | 255;
        return this.set((rgba >>> 24) / 255, (rgba >> 16 & 255) / 255, (rgba >> 8 & 255) / 255, (rgba & 255) / 255);
    }

    /** '#rrggbb', with 'aa' if `alpha`. With `asArray`, or if brighter than 1, a list of four decimals. */
    toString(alpha = false, asArray = false) {
        const { r, g, b, a } = this;
        if (asArray || r > 1 || g > 1 || b > 1) return [r, g, b, a].map((c) => c.toFixed(3)).join(', ');
        return `#${toHex(r)}${toHex(g)}${toHex(b)}${alpha ? toHex(a) : ''}`;
    }
}
