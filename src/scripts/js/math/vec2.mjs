import { DEG_TO_RAD, RAD_TO_DEG } from './scalar.mjs';

/** A vector of two numbers. Methods that give a vector change this one and return it. */
export class Vec2 {
    static ZERO = Object.freeze(new Vec2(0, 0));
    static HALF = Object.freeze(new Vec2(0.5, 0.5));
    static ONE = Object.freeze(new Vec2(1, 1));
    static UP = Object.freeze(new Vec2(0, 1));
    static DOWN = Object.freeze(new Vec2(0, -1));
    static RIGHT = Object.freeze(new Vec2(1, 0));
    static LEFT = Object.freeze(new Vec2(-1, 0));

    /** Takes the components, or one array of them. @param {number | ArrayLike<number>} [x] */
    constructor(x = 0, y = 0) {
        if (typeof x === 'object') {
            y = x[1];
            x = x[0];
        }
        this.x = x;
        this.y = y;
    }

    /** @param {number} x @param {number} y */
    set(x, y) {
        this.x = x;
        this.y = y;
        return this;
    }

    /** @param {Vec2} v */
    copy(v) {
        this.x = v.x;
        this.y = v.y;
        return this;
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)(this.x, this.y);
    }

    /** Adds `v`. @param {Vec2} v */
    add(v) {
        this.x += v.x;
        this.y += v.y;
        return this;
    }

    /** Becomes `a + b`. @param {Vec2} a @param {Vec2} b */
    add2(a, b) {
        this.x = a.x + b.x;
        this.y = a.y + b.y;
        return this;
    }

    /** @param {number} scalar */
    addScalar(scalar) {
        this.x += scalar;
        this.y += scalar;
        return this;
    }

    /** Adds `v * scalar`. @param {Vec2} v @param {number} scalar */
    addScaled(v, scalar) {
        this.x += v.x * scalar;
        this.y += v.y * scalar;
        return this;
    }

    /** Subtracts `v`. @param {Vec2} v */
    sub(v) {
        this.x -= v.x;
        this.y -= v.y;
        return this;
    }

    /** Becomes `a - b`. @param {Vec2} a @param {Vec2} b */
    sub2(a, b) {
        this.x = a.x - b.x;
        this.y = a.y - b.y;
        return this;
    }

    /** @param {number} scalar */
    subScalar(scalar) {
        this.x -= scalar;
        this.y -= scalar;
        return this;
    }

    /** Multiplies by `v`, component by component. @param {Vec2} v */
    mul(v) {
        this.x *= v.x;
        this.y *= v.y;
        return this;
    }

    /** Becomes `a * b`. @param {Vec2} a @param {Vec2} b */
    mul2(a, b) {
        this.x = a.x * b.x;
        this.y = a.y * b.y;
        return this;
    }

    /** @param {number} scalar */
    mulScalar(scalar) {
        this.x *= scalar;
        this.y *= scalar;
        return this;
    }

    /** The older name of `mulScalar`. @param {number} scalar */
    scale(scalar) {
        return this.mulScalar(scalar);
    }

    /** Divides by `v`, component by component. @param {Vec2} v */
    div(v) {
        this.x /= v.x;
        this.y /= v.y;
        return this;
    }

    /** Becomes `a / b`. @param {Vec2} a @param {Vec2} b */
    div2(a, b) {
        this.x = a.x / b.x;
        this.y = a.y / b.y;
        return this;
    }

    /** @param {number} scalar */
    divScalar(scalar) {
        this.x /= scalar;
        this.y /= scalar;
        return this;
    }

    /** Becomes `a` at 0 and `b` at 1, unclamped. @param {Vec2} a @param {Vec2} b @param {number} alpha */
    lerp(a, b, alpha) {
        this.x = a.x + alpha * (b.x - a.x);
        this.y = a.y + alpha * (b.y - a.y);
        return this;
    }

    /** @param {Vec2} v */
    dot(v) {
        return this.x * v.x + this.y * v.y;
    }

    length() {
        return Math.sqrt(this.x * this.x + this.y * this.y);
    }

    /** The square of the length. */
    lengthSq() {
        return this.x * this.x + this.y * this.y;
    }

    /** Becomes `source` at unit length, unless that is zero. @param {Vec2} [source] */
    normalize(source = this) {
        const { x, y } = source;
        const squared = x * x + y * y;
        if (squared > 0) {
            const scale = 1 / Math.sqrt(squared);
            this.x = x * scale;
            this.y = y * scale;
        }
        return this;
    }

    /** @param {Vec2} v */
    distance(v) {
        const x = this.x - v.x, y = this.y - v.y;
        return Math.sqrt(x * x + y * y);
    }

    /** The square of the distance. @param {Vec2} v */
    distanceSq(v) {
        const x = this.x - v.x, y = this.y - v.y;
        return x * x + y * y;
    }

    /** The signed area of the parallelogram of the two vectors. @param {Vec2} v */
    cross(v) {
        return this.x * v.y - this.y * v.x;
    }

    /** Degrees clockwise from `UP`. */
    angle() {
        return Math.atan2(this.x, this.y) * RAD_TO_DEG;
    }

    /**
     * As in PlayCanvas, this is the anticlockwise angle to `v` only if this vector lies along X. For any other,
     * `Math.atan2(this.cross(v), this.dot(v))` gives that angle, in radians.
     * @param {Vec2} v
     */
    angleTo(v) {
        return Math.atan2(this.x * v.y + this.y * v.x, this.dot(v)) * RAD_TO_DEG;
    }

    /** Turns clockwise. @param {number} degrees */
    rotate(degrees) {
        const angle = Math.atan2(this.x, this.y) + degrees * DEG_TO_RAD, length = this.length();
        return this.set(Math.sin(angle) * length, Math.cos(angle) * length);
    }

    /** Becomes `source`, rounded down. @param {Vec2} [source] */
    floor(source = this) {
        return this.set(Math.floor(source.x), Math.floor(source.y));
    }

    /** Becomes `source`, rounded up. @param {Vec2} [source] */
    ceil(source = this) {
        return this.set(Math.ceil(source.x), Math.ceil(source.y));
    }

    /** Becomes `source`, rounded to the nearest integers. @param {Vec2} [source] */
    round(source = this) {
        return this.set(Math.round(source.x), Math.round(source.y));
    }

    /** Keeps the lesser of each pair of components. @param {Vec2} v */
    min(v) {
        if (v.x < this.x) this.x = v.x;
        if (v.y < this.y) this.y = v.y;
        return this;
    }

    /** Keeps the greater of each pair of components. @param {Vec2} v */
    max(v) {
        if (v.x > this.x) this.x = v.x;
        if (v.y > this.y) this.y = v.y;
        return this;
    }

    /** @param {Vec2} v */
    equals(v) {
        return this.x === v.x && this.y === v.y;
    }

    /** Whether every component differs by less than `epsilon`. @param {Vec2} v */
    equalsApprox(v, epsilon = 1e-6) {
        return Math.abs(this.x - v.x) < epsilon && Math.abs(this.y - v.y) < epsilon;
    }

    /** Keeps any component that the array lacks. @param {ArrayLike<number>} array */
    fromArray(array, offset = 0) {
        this.x = array[offset] ?? this.x;
        this.y = array[offset + 1] ?? this.y;
        return this;
    }

    /**
     * Writes the components into `array`, and returns it.
     * @template {{ [index: number]: number }} [T=number[]]
     * @param {T} [array]
     */
    toArray(array = /** @type {any} */ ([]), offset = 0) {
        array[offset] = this.x;
        array[offset + 1] = this.y;
        return array;
    }

    toString() {
        return `[${this.x}, ${this.y}]`;
    }
}
