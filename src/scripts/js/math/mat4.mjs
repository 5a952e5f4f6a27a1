import { DEG_TO_RAD, RAD_TO_DEG } from './scalar.mjs';
import { Vec3 } from './vec3.mjs';
import { Vec4 } from './vec4.mjs';

/** @import { Quat } from './quat.mjs' */

const axisX = new Vec3(), axisY = new Vec3(), axisZ = new Vec3();

/**
 * Sets a matrix to three axes and a translation.
 * @type {<T extends Mat4>(matrix: T, ...columns: number[]) => T}
 */
const setAffine = (matrix, xx, xy, xz, yx, yy, yz, zx, zy, zz, tx, ty, tz) => {
    const m = matrix.data;
    m[0] = xx; m[1] = xy; m[2] = xz; m[3] = 0;
    m[4] = yx; m[5] = yy; m[6] = yz; m[7] = 0;
    m[8] = zx; m[9] = zy; m[10] = zz; m[11] = 0;
    m[12] = tx; m[13] = ty; m[14] = tz; m[15] = 1;
    return matrix;
};

/** The length of the axis that starts at `i`. @param {Float32Array} m @param {number} i */
const axisLength = (m, i) => Math.sqrt(m[i] * m[i] + m[i + 1] * m[i + 1] + m[i + 2] * m[i + 2]);

/** A 4 by 4 matrix that multiplies column vectors. It starts as the identity. Angles are in degrees. */
export class Mat4 {
    static IDENTITY = Object.freeze(new Mat4());
    static ZERO = Object.freeze(new Mat4().set(new Float32Array(16)));

    constructor() {
        const m = new Float32Array(16);
        m[0] = m[5] = m[10] = m[15] = 1;
        /** The elements, column by column. */
        this.data = m;
    }

    /** Takes 16 numbers, column by column. @param {ArrayLike<number>} values */
    set(values) {
        const m = this.data;
        for (let i = 0; i < 16; i++) m[i] = values[i];
        return this;
    }

    /** @param {Mat4} matrix */
    copy(matrix) {
        this.data.set(matrix.data);
        return this;
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)().copy(this);
    }

    /** @param {Mat4} matrix */
    add(matrix) {
        return this.add2(this, matrix);
    }

    /** Becomes `a + b`. @param {Mat4} a @param {Mat4} b */
    add2(a, b) {
        const m = this.data, left = a.data, right = b.data;
        for (let i = 0; i < 16; i++) m[i] = left[i] + right[i];
        return this;
    }

    /** Becomes `this * matrix`, which applies `matrix` first. @param {Mat4} matrix */
    mul(matrix) {
        return this.mul2(this, matrix);
    }

    /** Becomes `a * b`, which applies `b` first. @param {Mat4} a @param {Mat4} b */
    mul2(a, b) {
        const m = this.data, left = a.data, right = b.data;
        const xx = left[0], xy = left[1], xz = left[2], xw = left[3];
        const yx = left[4], yy = left[5], yz = left[6], yw = left[7];
        const zx = left[8], zy = left[9], zz = left[10], zw = left[11];
        const tx = left[12], ty = left[13], tz = left[14], tw = left[15];
        for (let i = 0; i < 16; i += 4) {
            const x = right[i], y = right[i + 1], z = right[i + 2], w = right[i + 3];
            m[i] = xx * x + yx * y + zx * z + tx * w;
            m[i + 1] = xy * x + yy * y + zy * z + ty * w;
            m[i + 2] = xz * x + yz * y + zz * z + tz * w;
            m[i + 3] = xw * x + yw * y + zw * z + tw * w;
        }
        return this;
    }

    /** `mul2`, taking the last row of each to be 0, 0, 0, 1. @param {Mat4} a @param {Mat4} b */
    mulAffine2(a, b) {
        const left = a.data, m = b.data;
        const xx = left[0], xy = left[1], xz = left[2];
        const yx = left[4], yy = left[5], yz = left[6];
        const zx = left[8], zy = left[9], zz = left[10];
        return setAffine(this,
            xx * m[0] + yx * m[1] + zx * m[2], xy * m[0] + yy * m[1] + zy * m[2], xz * m[0] + yz * m[1] + zz * m[2],
            xx * m[4] + yx * m[5] + zx * m[6], xy * m[4] + yy * m[5] + zy * m[6], xz * m[4] + yz * m[5] + zz * m[6],
            xx * m[8] + yx * m[9] + zx * m[10], xy * m[8] + yy * m[9] + zy * m[10], xz * m[8] + yz * m[9] + zz * m[10],
            xx * m[12] + yx * m[13] + zx * m[14] + left[12],
            xy * m[12] + yy * m[13] + zy * m[14] + left[13],
            xz * m[12] + yz * m[13] + zz * m[14] + left[14]);
    }

    /** Becomes the inverse of `source`, or the identity if there is none. @param {Mat4} [source] */
    invert(source = this) {
        const m = this.data, s = source.data;
        const a0 = s[0], a1 = s[1], a2 = s[2], a3 = s[3];
        const b0 = s[4], b1 = s[5], b2 = s[6], b3 = s[7];
        const c0 = s[8], c1 = s[9], c2 = s[10], c3 = s[11];
        const d0 = s[12], d1 = s[13], d2 = s[14], d3 = s[15];
        // Laplace's expansion, by the 2 by 2 minors of the columns a and b, and of c and d.
        const ab01 = a0 * b1 - a1 * b0, ab02 = a0 * b2 - a2 * b0, ab03 = a0 * b3 - a3 * b0;
        const ab12 = a1 * b2 - a2 * b1, ab13 = a1 * b3 - a3 * b1, ab23 = a2 * b3 - a3 * b2;
        const cd01 = c0 * d1 - c1 * d0, cd02 = c0 * d2 - c2 * d0, cd03 = c0 * d3 - c3 * d0;
        const cd12 = c1 * d2 - c2 * d1, cd13 = c1 * d3 - c3 * d1, cd23 = c2 * d3 - c3 * d2;
        const determinant = ab01 * cd23 - ab02 * cd13 + ab03 * cd12 + ab12 * cd03 - ab13 * cd02 + ab23 * cd01;
        if (determinant === 0) return this.setIdentity();
        const k = 1 / determinant;
        m[0] = k * (b1 * cd23 - b2 * cd13 + b3 * cd12);
        m[1] = k * (a2 * cd13 - a1 * cd23 - a3 * cd12);
        m[2] = k * (d1 * ab23 - d2 * ab13 + d3 * ab12);
        m[3] = k * (c2 * ab13 - c1 * ab23 - c3 * ab12);
        m[4] = k * (b2 * cd03 - b0 * cd23 - b3 * cd02);
        m[5] = k * (a0 * cd23 - a2 * cd03 + a3 * cd02);
        m[6] = k * (d2 * ab03 - d0 * ab23 - d3 * ab02);
        m[7] = k * (c0 * ab23 - c2 * ab03 + c3 * ab02);
        m[8] = k * (b0 * cd13 - b1 * cd03 + b3 * cd01);
        m[9] = k * (a1 * cd03 - a0 * cd13 - a3 * cd01);
        m[10] = k * (d0 * ab13 - d1 * ab03 + d3 * ab01);
        m[11] = k * (c1 * ab03 - c0 * ab13 - c3 * ab01);
        m[12] = k * (b1 * cd02 - b0 * cd12 - b2 * cd01);
        m[13] = k * (a0 * cd12 - a1 * cd02 + a2 * cd01);
        m[14] = k * (d1 * ab02 - d0 * ab12 - d2 * ab01);
        m[15] = k * (c0 * ab12 - c1 * ab02 + c2 * ab01);
        return this;
    }

    /** Becomes `source` with its rows as columns. @param {Mat4} [source] */
    transpose(source = this) {
        const m = this.data, s = source.data;
        for (let column = 0; column < 4; column++) {
            for (let row = 0; row <= column; row++) {
                const above = s[4 * column + row];
                m[4 * column + row] = s[4 * row + column];
                m[4 * row + column] = above;
            }
        }
        return this;
    }

    /** Transforms a position into `result`, with no division by w. @param {Vec3} point */
    transformPoint(point, result = new Vec3()) {
        const m = this.data, { x, y, z } = point;
        result.x = x * m[0] + y * m[4] + z * m[8] + m[12];
        result.y = x * m[1] + y * m[5] + z * m[9] + m[13];
        result.z = x * m[2] + y * m[6] + z * m[10] + m[14];
        return result;
    }

    /** Transforms a direction into `result`, with no translation. @param {Vec3} v */
    transformVector(v, result = new Vec3()) {
        const m = this.data, { x, y, z } = v;
        result.x = x * m[0] + y * m[4] + z * m[8];
        result.y = x * m[1] + y * m[5] + z * m[9];
        result.z = x * m[2] + y * m[6] + z * m[10];
        return result;
    }

    /** Puts `this * v` in `result`. @param {Vec4} v */
    transformVec4(v, result = new Vec4()) {
        const m = this.data, { x, y, z, w } = v;
        result.x = x * m[0] + y * m[4] + z * m[8] + w * m[12];
        result.y = x * m[1] + y * m[5] + z * m[9] + w * m[13];
        result.z = x * m[2] + y * m[6] + z * m[10] + w * m[14];
        result.w = x * m[3] + y * m[7] + z * m[11] + w * m[15];
        return result;
    }

    setIdentity() {
        return setAffine(this, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    }

    /** Becomes a translation and nothing else. @param {number} x @param {number} y @param {number} z */
    setTranslate(x, y, z) {
        return setAffine(this, 1, 0, 0, 0, 1, 0, 0, 0, 1, x, y, z);
    }

    /** Becomes a scale and nothing else. @param {number} x @param {number} y @param {number} z */
    setScale(x, y, z) {
        return setAffine(this, x, 0, 0, 0, y, 0, 0, 0, z, 0, 0, 0);
    }

    /** Scales, then rotates, then translates. @param {Vec3} translation @param {Quat} rotation @param {Vec3} scale */
    setTRS(translation, rotation, scale) {
        const { x, y, z, w } = rotation, sx = scale.x, sy = scale.y, sz = scale.z;
        const xx = 2 * x * x, xy = 2 * x * y, xz = 2 * x * z, xw = 2 * x * w;
        const yy = 2 * y * y, yz = 2 * y * z, yw = 2 * y * w, zz = 2 * z * z, zw = 2 * z * w;
        return setAffine(this,
            (1 - (yy + zz)) * sx, (xy + zw) * sx, (xz - yw) * sx,
            (xy - zw) * sy, (1 - (xx + zz)) * sy, (yz + xw) * sy,
            (xz + yw) * sz, (yz - xw) * sz, (1 - (xx + yy)) * sz,
            translation.x, translation.y, translation.z);
    }

    /** The axis must have unit length. @param {Vec3} axis @param {number} degrees */
    setFromAxisAngle(axis, degrees) {
        const { x, y, z } = axis;
        const sin = Math.sin(degrees * DEG_TO_RAD), cos = Math.cos(degrees * DEG_TO_RAD), k = 1 - cos;
        return setAffine(this,
            k * x * x + cos, k * x * y + sin * z, k * x * z - sin * y,
            k * x * y - sin * z, k * y * y + cos, k * y * z + sin * x,
            k * x * z + sin * y, k * y * z - sin * x, k * z * z + cos,
            0, 0, 0);
    }

    /** Turns about the fixed X axis, then Y, then Z. @param {number} x @param {number} y @param {number} z */
    setFromEulerAngles(x, y, z) {
        x *= DEG_TO_RAD;
        y *= DEG_TO_RAD;
        z *= DEG_TO_RAD;
        const { sin, cos } = Math;
        const sx = sin(x), cx = cos(x), sy = sin(y), cy = cos(y), sz = sin(z), cz = cos(z);
        return setAffine(this,
            cy * cz, cy * sz, -sy,
            cz * sx * sy - cx * sz, cx * cz + sx * sy * sz, cy * sx,
            sx * sz + cx * cz * sy, cx * sy * sz - cz * sx, cx * cy,
            0, 0, 0);
    }

    /** Stands at `position` with -Z towards `target`. @param {Vec3} position @param {Vec3} target @param {Vec3} up */
    setLookAt(position, target, up) {
        const z = axisZ.sub2(position, target).normalize();
        const x = axisX.cross(up, z).normalize();
        const y = axisY.cross(z, x);
        return setAffine(this, x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z, position.x, position.y, position.z);
    }

    /** Mirrors in a `Plane` with this unit normal and distance. @param {Vec3} normal @param {number} distance */
    setReflection(normal, distance) {
        const { x, y, z } = normal;
        return setAffine(this,
            1 - 2 * x * x, -2 * x * y, -2 * x * z,
            -2 * x * y, 1 - 2 * y * y, -2 * y * z,
            -2 * x * z, -2 * y * z, 1 - 2 * z * z,
            -2 * x * distance, -2 * y * distance, -2 * z * distance);
    }

    /**
     * A parallel projection, with depth from -1 to 1.
     * @param {number} left @param {number} right @param {number} bottom @param {number} top
     * @param {number} near @param {number} far
     */
    setOrtho(left, right, bottom, top, near, far) {
        const width = right - left, height = top - bottom, depth = far - near;
        return setAffine(this, 2 / width, 0, 0, 0, 2 / height, 0, 0, 0, -2 / depth,
            -(right + left) / width, -(top + bottom) / height, -(far + near) / depth);
    }

    /**
     * A perspective projection, with depth from -1 to 1. The aspect is width over height.
     * @param {number} fov @param {number} aspect @param {number} near @param {number} far
     */
    setPerspective(fov, aspect, near, far, fovIsHorizontal = false) {
        const zoom = 1 / Math.tan(0.5 * fov * DEG_TO_RAD), depth = far - near;
        const m = this.data.fill(0);
        m[0] = fovIsHorizontal ? zoom : zoom / aspect;
        m[5] = fovIsHorizontal ? zoom * aspect : zoom;
        m[10] = -(far + near) / depth;
        m[11] = -1;
        m[14] = -2 * near * far / depth;
        return this;
    }

    /** The X axis, with its scale. */
    getX(result = new Vec3()) {
        return result.fromArray(this.data, 0);
    }

    /** The Y axis, with its scale. */
    getY(result = new Vec3()) {
        return result.fromArray(this.data, 4);
    }

    /** The Z axis, with its scale. */
    getZ(result = new Vec3()) {
        return result.fromArray(this.data, 8);
    }

    getTranslation(result = new Vec3()) {
        return result.fromArray(this.data, 12);
    }

    /** The lengths of the axes, so never negative. */
    getScale(result = new Vec3()) {
        const m = this.data;
        return result.set(axisLength(m, 0), axisLength(m, 4), axisLength(m, 8));
    }

    /** -1 if the matrix mirrors, and otherwise 1. @returns {number} */
    get scaleSign() {
        const m = this.data;
        const volume = (m[1] * m[6] - m[2] * m[5]) * m[8] + (m[2] * m[4] - m[0] * m[6]) * m[9] +
            (m[0] * m[5] - m[1] * m[4]) * m[10];
        return volume < 0 ? -1 : 1;
    }

    /** Y is from -90 to 90. At either end, where X and Z turn about the same line, Z is 0. */
    getEulerAngles(result = new Vec3()) {
        const m = this.data, sx = axisLength(m, 0), sy = axisLength(m, 4), sz = axisLength(m, 8);
        if (sx === 0 || sy === 0 || sz === 0) return result.set(0, 0, 0);
        const sinY = -m[2] / sx;
        if (sinY >= 1 || sinY <= -1) return result.set(sinY * Math.atan2(m[4], m[5]) * RAD_TO_DEG, sinY * 90, 0);
        return result.set(Math.atan2(m[6] / sy, m[10] / sz), Math.asin(sinY), Math.atan2(m[1], m[0]))
            .mulScalar(RAD_TO_DEG);
    }

    /** @param {Mat4} matrix */
    equals(matrix) {
        return this.data.every((value, i) => value === matrix.data[i]);
    }

    isIdentity() {
        return this.data.every((value, i) => value === (i % 5 === 0 ? 1 : 0));
    }

    toString() {
        return `[${this.data.join(', ')}]`;
    }
}
