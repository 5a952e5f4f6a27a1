/** A vector of four numbers. Methods that give a vector change this one and return it. */
export class Vec4 {
    static ZERO = Object.freeze(new Vec4(0, 0, 0, 0));
    static HALF = Object.freeze(new Vec4(0.5, 0.5, 0.5, 0.5));
    static ONE = Object.freeze(new Vec4(1, 1, 1, 1));

    /** Takes the components, or one array of them. @param {number | ArrayLike<number>} [x] */
    constructor(x = 0, y = 0, z = 0, w = 0) {
        if (typeof x === 'object') {
            y = x[1];
            z = x[2];
            w = x[3];
            x = x[0];
        }
        this.x = x;
        this.y = y;
        this.z = z;
        this.w = w;
    }

    /** @param {number} x @param {number} y @param {number} z @param {number} w */
    set(x, y, z, w) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.w = w;
        return this;
    }

    /** @param {Vec4} v */
    copy(v) {
        this.x = v.x;
        this.y = v.y;
        this.z = v.z;
        this.w = v.w;
        return this;
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)(this.x, this.y, this.z, this.w);
    }

    /** Adds `v`. @param {Vec4} v */
    add(v) {
        this.x += v.x;
        this.y += v.y;
        this.z += v.z;
        this.w += v.w;
        return this;
    }

    /** Becomes `a + b`. @param {Vec4} a @param {Vec4} b */
    add2(a, b) {
        this.x = a.x + b.x;
        this.y = a.y + b.y;
        this.z = a.z + b.z;
        this.w = a.w + b.w;
        return this;
    }

    /** @param {number} scalar */
    addScalar(scalar) {
        this.x += scalar;
        this.y += scalar;
        this.z += scalar;
        this.w += scalar;
        return this;
    }

    /** Adds `v * scalar`. @param {Vec4} v @param {number} scalar */
    addScaled(v, scalar) {
        this.x += v.x * scalar;
        this.y += v.y * scalar;
        this.z += v.z * scalar;
        this.w += v.w * scalar;
        return this;
    }

    /** Subtracts `v`. @param {Vec4} v */
    sub(v) {
        this.x -= v.x;
        this.y -= v.y;
        this.z -= v.z;
        this.w -= v.w;
        return this;
    }

    /** Becomes `a - b`. @param {Vec4} a @param {Vec4} b */
    sub2(a, b) {
        this.x = a.x - b.x;
        this.y = a.y - b.y;
        this.z = a.z - b.z;
        this.w = a.w - b.w;
        return this;
    }

    /** @param {number} scalar */
    subScalar(scalar) {
        this.x -= scalar;
        this.y -= scalar;
        this.z -= scalar;
        this.w -= scalar;
        return this;
    }

    /** Multiplies by `v`, component by component. @param {Vec4} v */
    mul(v) {
        this.x *= v.x;
        this.y *= v.y;
        this.z *= v.z;
        this.w *= v.w;
        return this;
    }

    /** Becomes `a * b`. @param {Vec4} a @param {Vec4} b */
    mul2(a, b) {
        this.x = a.x * b.x;
        this.y = a.y * b.y;
        this.z = a.z * b.z;
        this.w = a.w * b.w;
        return this;
    }

    /** @param {number} scalar */
    mulScalar(scalar) {
        this.x *= scalar;
        this.y *= scalar;
        this.z *= scalar;
        this.w *= scalar;
        return this;
    }

    /** The older name of `mulScalar`. @param {number} scalar */
    scale(scalar) {
        return this.mulScalar(scalar);
    }

    /** Divides by `v`, component by component. @param {Vec4} v */
    div(v) {
        this.x /= v.x;
        this.y /= v.y;
        this.z /= v.z;
        this.w /= v.w;
        return this;
    }

    /** Becomes `a / b`. @param {Vec4} a @param {Vec4} b */
    div2(a, b) {
        this.x = a.x / b.x;
        this.y = a.y / b.y;
        this.z = a.z / b.z;
        this.w = a.w / b.w;
        return this;
    }

    /** @param {number} scalar */
    divScalar(scalar) {
        this.x /= scalar;
        this.y /= scalar;
        this.z /= scalar;
        this.w /= scalar;
        return this;
    }

    /** Becomes `a` at 0 and `b` at 1, unclamped. @param {Vec4} a @param {Vec4} b @param {number} alpha */
    lerp(a, b, alpha) {
        this.x = a.x + alpha * (b.x - a.x);
        this.y = a.y + alpha * (b.y - a.y);
        this.z = a.z + alpha * (b.z - a.z);
        this.w = a.w + alpha * (b.w - a.w);
        return this;
    }

    /** @param {Vec4} v */
    dot(v) {
        return this.x * v.x + this.y * v.y + this.z * v.z + this.w * v.w;
    }

    length() {
        return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w);
    }

    /** The square of the length. */
    lengthSq() {
        return this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w;
    }

    /** Becomes `source` at unit length, unless that is zero. @param {Vec4} [source] */
    normalize(source = this) {
        const { x, y, z, w } = source;
        const squared = x * x + y * y + z * z + w * w;
        if (squared > 0) {
            const scale = 1 / Math.sqrt(squared);
            this.x = x * scale;
            this.y = y * scale;
            this.z = z * scale;
            this.w = w * scale;
        }
        return this;
    }

    /** Becomes `source`, rounded down. @param {Vec4} [source] */
    floor(source = this) {
        return this.set(Math.floor(source.x), Math.floor(source.y), Math.floor(source.z), Math.floor(source.w));
    }

    /** Becomes `source`, rounded up. @param {Vec4} [source] */
    ceil(source = this) {
        return this.set(Math.ceil(source.x), Math.ceil(source.y), Math.ceil(source.z), Math.ceil(source.w));
    }

    /** Becomes `source`, rounded to the nearest integers. @param {Vec4} [source] */
    round(source = this) {
        return this.set(Math.round(source.x), Math.round(source.y), Math.round(source.z), Math.round(source.w));
    }

    /** Keeps the lesser of each pair of components. @param {Vec4} v */
    min(v) {
        if (v.x < this.x) this.x = v.x;
        if (v.y < this.y) this.y = v.y;
        if (v.z < this.z) this.z = v.z;
        if (v.w < this.w) this.w = v.w;
        return this;
    }

    /** Keeps the greater of each pair of components. @param {Vec4} v */
    max(v) {
        if (v.x > this.x) this.x = v.x;
        if (v.y > this.y) this.y = v.y;
        if (v.z > this.z) this.z = v.z;
        if (v.w > this.w) this.w = v.w;
        return this;
    }

    /** @param {Vec4} v */
    equals(v) {
        return this.x === v.x && this.y === v.y && this.z === v.z && this.w === v.w;
    }

    /** Whether every component differs by less than `epsilon`. @param {Vec4} v */
    equalsApprox(v, epsilon = 1e-6) {
        return Math.abs(this.x - v.x) < epsilon && Math.abs(this.y - v.y) < epsilon &&
            Math.abs(this.z - v.z) < epsilon && Math.abs(this.w - v.w) < epsilon;
    }

    /** Keeps any component that the array lacks. @param {ArrayLike<number>} array */
    fromArray(array, offset = 0) {
        this.x = array[offset] ?? this.x;
        this.y = array[offset + 1] ?? this.y;
        this.z = array[offset + 2] ?? this.z;
        this.w = array[offset + 3] ?? this.w;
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
        array[offset + 2] = this.z;
        array[offset + 3] = this.w;
        return array;
    }

    toString() {
        return `[${this.x}, ${this.y}, ${this.z}, ${this.w}]`;
    }
}
