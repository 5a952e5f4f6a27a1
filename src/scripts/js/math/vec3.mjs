/** A vector of three numbers. Methods that give a vector change this one and return it. */
export class Vec3 {
    static ZERO = Object.freeze(new Vec3(0, 0, 0));
    static HALF = Object.freeze(new Vec3(0.5, 0.5, 0.5));
    static ONE = Object.freeze(new Vec3(1, 1, 1));
    static UP = Object.freeze(new Vec3(0, 1, 0));
    static DOWN = Object.freeze(new Vec3(0, -1, 0));
    static RIGHT = Object.freeze(new Vec3(1, 0, 0));
    static LEFT = Object.freeze(new Vec3(-1, 0, 0));
    static FORWARD = Object.freeze(new Vec3(0, 0, -1));
    static BACK = Object.freeze(new Vec3(0, 0, 1));

    /** Takes the components, or one array of them. @param {number | ArrayLike<number>} [x] */
    constructor(x = 0, y = 0, z = 0) {
        if (typeof x === 'object') {
            y = x[1];
            z = x[2];
            x = x[0];
        }
        this.x = x;
        this.y = y;
        this.z = z;
    }

    /** @param {number} x @param {number} y @param {number} z */
    set(x, y, z) {
        this.x = x;
        this.y = y;
        this.z = z;
        return this;
    }

    /** @param {Vec3} v */
    copy(v) {
        this.x = v.x;
        this.y = v.y;
        this.z = v.z;
        return this;
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)(this.x, this.y, this.z);
    }

    /** Adds `v`. @param {Vec3} v */
    add(v) {
        this.x += v.x;
        this.y += v.y;
        this.z += v.z;
        return this;
    }

    /** Becomes `a + b`. @param {Vec3} a @param {Vec3} b */
    add2(a, b) {
        this.x = a.x + b.x;
        this.y = a.y + b.y;
        this.z = a.z + b.z;
        return this;
    }

    /** @param {number} scalar */
    addScalar(scalar) {
        this.x += scalar;
        this.y += scalar;
        this.z += scalar;
        return this;
    }

    /** Adds `v * scalar`. @param {Vec3} v @param {number} scalar */
    addScaled(v, scalar) {
        this.x += v.x * scalar;
        this.y += v.y * scalar;
        this.z += v.z * scalar;
        return this;
    }

    /** Subtracts `v`. @param {Vec3} v */
    sub(v) {
        this.x -= v.x;
        this.y -= v.y;
        this.z -= v.z;
        return this;
    }

    /** Becomes `a - b`. @param {Vec3} a @param {Vec3} b */
    sub2(a, b) {
        this.x = a.x - b.x;
        this.y = a.y - b.y;
        this.z = a.z - b.z;
        return this;
    }

    /** @param {number} scalar */
    subScalar(scalar) {
        this.x -= scalar;
        this.y -= scalar;
        this.z -= scalar;
        return this;
    }

    /** Multiplies by `v`, component by component. @param {Vec3} v */
    mul(v) {
        this.x *= v.x;
        this.y *= v.y;
        this.z *= v.z;
        return this;
    }

    /** Becomes `a * b`. @param {Vec3} a @param {Vec3} b */
    mul2(a, b) {
        this.x = a.x * b.x;
        this.y = a.y * b.y;
        this.z = a.z * b.z;
        return this;
    }

    /** @param {number} scalar */
    mulScalar(scalar) {
        this.x *= scalar;
        this.y *= scalar;
        this.z *= scalar;
        return this;
    }

    /** The older name of `mulScalar`. @param {number} scalar */
    scale(scalar) {
        return this.mulScalar(scalar);
    }

    /** Divides by `v`, component by component. @param {Vec3} v */
    div(v) {
        this.x /= v.x;
        this.y /= v.y;
        this.z /= v.z;
        return this;
    }

    /** Becomes `a / b`. @param {Vec3} a @param {Vec3} b */
    div2(a, b) {
        this.x = a.x / b.x;
        this.y = a.y / b.y;
        this.z = a.z / b.z;
        return this;
    }

    /** @param {number} scalar */
    divScalar(scalar) {
        this.x /= scalar;
        this.y /= scalar;
        this.z /= scalar;
        return this;
    }

    /** Becomes `a` at 0 and `b` at 1, unclamped. @param {Vec3} a @param {Vec3} b @param {number} alpha */
    lerp(a, b, alpha) {
        this.x = a.x + alpha * (b.x - a.x);
        this.y = a.y + alpha * (b.y - a.y);
        this.z = a.z + alpha * (b.z - a.z);
        return this;
    }

    /** @param {Vec3} v */
    dot(v) {
        return this.x * v.x + this.y * v.y + this.z * v.z;
    }

    length() {
        return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z);
    }

    /** The square of the length. */
    lengthSq() {
        return this.x * this.x + this.y * this.y + this.z * this.z;
    }

    /** Becomes `source` at unit length, unless that is zero. @param {Vec3} [source] */
    normalize(source = this) {
        const { x, y, z } = source;
        const squared = x * x + y * y + z * z;
        if (squared > 0) {
            const scale = 1 / Math.sqrt(squared);
            this.x = x * scale;
            this.y = y * scale;
            this.z = z * scale;
        }
        return this;
    }

    /** @param {Vec3} v */
    distance(v) {
        const x = this.x - v.x, y = this.y - v.y, z = this.z - v.z;
        return Math.sqrt(x * x + y * y + z * z);
    }

    /** The square of the distance. @param {Vec3} v */
    distanceSq(v) {
        const x = this.x - v.x, y = this.y - v.y, z = this.z - v.z;
        return x * x + y * y + z * z;
    }

    /** Becomes the cross product of `a` and `b`. @param {Vec3} a @param {Vec3} b */
    cross(a, b) {
        return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
    }

    /** Keeps only the part that lies along `v`. @param {Vec3} v */
    project(v) {
        const along = this.dot(v) / (v.x * v.x + v.y * v.y + v.z * v.z);
        return this.set(v.x * along, v.y * along, v.z * along);
    }

    /** Becomes `source`, rounded down. @param {Vec3} [source] */
    floor(source = this) {
        return this.set(Math.floor(source.x), Math.floor(source.y), Math.floor(source.z));
    }

    /** Becomes `source`, rounded up. @param {Vec3} [source] */
    ceil(source = this) {
        return this.set(Math.ceil(source.x), Math.ceil(source.y), Math.ceil(source.z));
    }

    /** Becomes `source`, rounded to the nearest integers. @param {Vec3} [source] */
    round(source = this) {
        return this.set(Math.round(source.x), Math.round(source.y), Math.round(source.z));
    }

    /** Keeps the lesser of each pair of components. @param {Vec3} v */
    min(v) {
        if (v.x < this.x) this.x = v.x;
        if (v.y < this.y) this.y = v.y;
        if (v.z < this.z) this.z = v.z;
        return this;
    }

    /** Keeps the greater of each pair of components. @param {Vec3} v */
    max(v) {
        if (v.x > this.x) this.x = v.x;
        if (v.y > this.y) this.y = v.y;
        if (v.z > this.z) this.z = v.z;
        return this;
    }

    /** @param {Vec3} v */
    equals(v) {
        return this.x === v.x && this.y === v.y && this.z === v.z;
    }

    /** Whether every component differs by less than `epsilon`. @param {Vec3} v */
    equalsApprox(v, epsilon = 1e-6) {
        return Math.abs(this.x - v.x) < epsilon && Math.abs(this.y - v.y) < epsilon && Math.abs(this.z - v.z) < epsilon;
    }

    /** Keeps any component that the array lacks. @param {ArrayLike<number>} array */
    fromArray(array, offset = 0) {
        this.x = array[offset] ?? this.x;
        this.y = array[offset + 1] ?? this.y;
        this.z = array[offset + 2] ?? this.z;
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
        return array;
    }

    toString() {
        return `[${this.x}, ${this.y}, ${this.z}]`;
    }
}
