import { DEG_TO_RAD, RAD_TO_DEG } from './scalar.mjs';
import { Vec3 } from './vec3.mjs';

/** @import { Mat4 } from './mat4.mjs' */

const HALF_DEGREE = 0.5 * DEG_TO_RAD;

/**
 * Sets `result` to `a * s + b * t`.
 * @template {Quat} T
 * @param {T} result @param {Quat} a @param {number} s @param {Quat} b @param {number} t
 */
function blend(result, a, s, b, t) {
    return result.set(a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t);
}

/** A rotation. Angles are in degrees; Euler angles turn about the fixed X axis, then Y, then Z. */
export class Quat {
    static IDENTITY = Object.freeze(new Quat(0, 0, 0, 1));
    static ZERO = Object.freeze(new Quat(0, 0, 0, 0));

    /** Takes the components, or one array of them. @param {number | ArrayLike<number>} [x] */
    constructor(x = 0, y = 0, z = 0, w = 1) {
        if (typeof x === 'object') {
            y = x[1];
            z = x[2];
            w = x[3] ?? 1;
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

    /** @param {Quat} q */
    copy(q) {
        this.x = q.x;
        this.y = q.y;
        this.z = q.z;
        this.w = q.w;
        return this;
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)(this.x, this.y, this.z, this.w);
    }

    /** @param {Quat} q */
    dot(q) {
        return this.x * q.x + this.y * q.y + this.z * q.z + this.w * q.w;
    }

    length() {
        return Math.sqrt(this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w);
    }

    /** The square of the length. */
    lengthSq() {
        return this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w;
    }

    /** Becomes `source` at unit length, or the identity if that is zero. @param {Quat} [source] */
    normalize(source = this) {
        const { x, y, z, w } = source;
        const length = Math.sqrt(x * x + y * y + z * z + w * w);
        if (length === 0) return this.set(0, 0, 0, 1);
        const scale = 1 / length;
        return this.set(x * scale, y * scale, z * scale, w * scale);
    }

    /** Becomes `source` with its axis negated. @param {Quat} [source] */
    conjugate(source = this) {
        return this.set(-source.x, -source.y, -source.z, source.w);
    }

    /** Becomes the rotation that undoes `source`. @param {Quat} [source] */
    invert(source = this) {
        return this.conjugate(source).normalize();
    }

    /** Becomes `this * q`, which turns by `q` first. @param {Quat} q */
    mul(q) {
        return this.mul2(this, q);
    }

    /** Becomes `a * b`, which turns by `b` first. @param {Quat} a @param {Quat} b */
    mul2(a, b) {
        const ax = a.x, ay = a.y, az = a.z, aw = a.w;
        const bx = b.x, by = b.y, bz = b.z, bw = b.w;
        this.x = aw * bx + ax * bw + ay * bz - az * by;
        this.y = aw * by + ay * bw + az * bx - ax * bz;
        this.z = aw * bz + az * bw + ax * by - ay * bx;
        this.w = aw * bw - ax * bx - ay * by - az * bz;
        return this;
    }

    /** Becomes `source * scalar`. @param {number} scalar @param {Quat} [source] */
    mulScalar(scalar, source = this) {
        return this.set(source.x * scalar, source.y * scalar, source.z * scalar, source.w * scalar);
    }

    /** Like `slerp`, but cheaper and at an uneven rate. @param {Quat} a @param {Quat} b @param {number} alpha */
    lerp(a, b, alpha) {
        return blend(this, a, a.dot(b) < 0 ? alpha - 1 : 1 - alpha, b, alpha).normalize();
    }

    /** Turns from `a` at 0 to `b` at 1 by the shorter way. @param {Quat} a @param {Quat} b @param {number} alpha */
    slerp(a, b, alpha) {
        const dot = a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z;
        const side = dot < 0 ? -1 : 1, cos = dot * side;
        if (cos >= 1) return this.copy(a);
        const sin = Math.sqrt(1 - cos * cos);
        // Too close to divide by the sine. PlayCanvas takes the middle, whatever `alpha` is.
        if (sin < 0.001) return blend(this, a, 0.5, b, 0.5 * side);
        const angle = Math.acos(cos);
        return blend(this, a, Math.sin((1 - alpha) * angle) / sin, b, side * Math.sin(alpha * angle) / sin);
    }

    /** The axis must have unit length. @param {Vec3} axis @param {number} degrees */
    setFromAxisAngle(axis, degrees) {
        const half = degrees * HALF_DEGREE, sin = Math.sin(half);
        return this.set(axis.x * sin, axis.y * sin, axis.z * sin, Math.cos(half));
    }

    /** Takes three angles, or a vector of them. @param {number | Vec3} x @param {number} [y] @param {number} [z] */
    setFromEulerAngles(x, y = NaN, z = NaN) {
        if (typeof x === 'object') ({ x, y, z } = x);
        x *= HALF_DEGREE;
        y *= HALF_DEGREE;
        z *= HALF_DEGREE;
        const { sin, cos } = Math;
        const sx = sin(x), cx = cos(x), sy = sin(y), cy = cos(y), sz = sin(z), cz = cos(z);
        this.x = sx * cy * cz - cx * sy * sz;
        this.y = cx * sy * cz + sx * cy * sz;
        this.z = cx * cy * sz - sx * sy * cz;
        this.w = cx * cy * cz + sx * sy * sz;
        return this;
    }

    /** Becomes the shortest turn between two unit vectors. @param {Vec3} from @param {Vec3} to */
    setFromDirections(from, to) {
        const { x, y, z } = from;
        const w = 1 + from.dot(to);
        if (w < Number.EPSILON) {
            // They are opposite, so half a turn about any perpendicular will do.
            if (Math.abs(x) > Math.abs(y)) this.set(-z, 0, x, 0);
            else this.set(0, -z, y, 0);
        } else {
            this.set(y * to.z - z * to.y, z * to.x - x * to.z, x * to.y - y * to.x, w);
        }
        return this.normalize();
    }

    /** Takes a matrix's rotation. A mirror counts as a negative scale in X. @param {Mat4} matrix */
    setFromMat4(matrix) {
        const m = matrix.data;
        const sx = matrix.scaleSign / Math.sqrt(m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
        const sy = 1 / Math.sqrt(m[4] * m[4] + m[5] * m[5] + m[6] * m[6]);
        const sz = 1 / Math.sqrt(m[8] * m[8] + m[9] * m[9] + m[10] * m[10]);
        if (sx === Infinity || sy === Infinity || sz === Infinity) return this.set(0, 0, 0, 1);
        const xx = m[0] * sx, xy = m[1] * sx, xz = m[2] * sx;
        const yx = m[4] * sy, yy = m[5] * sy, yz = m[6] * sy;
        const zx = m[8] * sz, zy = m[9] * sz, zz = m[10] * sz;
        // Each case gives the quaternion times four times one of its components, chosen to be far from zero.
        if (zz < 0) {
            if (xx > yy) this.set(1 + xx - yy - zz, xy + yx, zx + xz, yz - zy);
            else this.set(xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz);
        } else {
            if (xx < -yy) this.set(zx + xz, yz + zy, 1 - xx - yy + zz, xy - yx);
            else this.set(yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz);
        }
        return this.normalize();
    }

    /** Returns the angle, and puts the axis in `axis`. @param {Vec3} axis */
    getAxisAngle(axis) {
        const half = Math.acos(this.w), sin = Math.sin(half);
        if (sin === 0) axis.set(1, 0, 0);
        else axis.set(this.x / sin, this.y / sin, this.z / sin);
        const side = axis.x < 0 || axis.y < 0 || axis.z < 0 ? -1 : 1;
        axis.mulScalar(side);
        return 2 * half * side * RAD_TO_DEG;
    }

    /** Y is from -90 to 90. At either end, where X and Z turn about the same line, Z is 0. */
    getEulerAngles(result = new Vec3()) {
        const { x, y, z, w } = this;
        const sinY = 2 * (w * y - x * z);
        if (sinY >= 0.99999 || sinY <= -0.99999) {
            return result.set(2 * Math.atan2(x, w) * RAD_TO_DEG, sinY > 0 ? 90 : -90, 0);
        }
        return result.set(
            Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)) * RAD_TO_DEG,
            Math.asin(sinY) * RAD_TO_DEG,
            Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)) * RAD_TO_DEG);
    }

    /** Rotates `v` into `result`. @param {Vec3} v */
    transformVector(v, result = new Vec3()) {
        const { x, y, z, w } = this;
        const vx = v.x, vy = v.y, vz = v.z;
        // p = this * v, and the result is p times this one's conjugate.
        const px = w * vx + y * vz - z * vy, py = w * vy + z * vx - x * vz, pz = w * vz + x * vy - y * vx;
        const pw = -x * vx - y * vy - z * vz;
        result.x = px * w - pw * x - py * z + pz * y;
        result.y = py * w - pw * y - pz * x + px * z;
        result.z = pz * w - pw * z - px * y + py * x;
        return result;
    }

    /** @param {Quat} q */
    equals(q) {
        return this.x === q.x && this.y === q.y && this.z === q.z && this.w === q.w;
    }

    /** Whether every component differs by less than `epsilon`. @param {Quat} q */
    equalsApprox(q, epsilon = 1e-6) {
        return Math.abs(this.x - q.x) < epsilon && Math.abs(this.y - q.y) < epsilon &&
            Math.abs(this.z - q.z) < epsilon && Math.abs(this.w - q.w) < epsilon;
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
