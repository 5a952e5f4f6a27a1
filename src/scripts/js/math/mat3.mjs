import { Mat4 } from './mat4.mjs';
import { Vec3 } from './vec3.mjs';

/** @import { Quat } from './quat.mjs' */

const scratch = new Mat4();

/** A 3 by 3 matrix: a rotation and a scale. It starts as the identity. */
export class Mat3 {
    static IDENTITY = Object.freeze(new Mat3());
    static ZERO = Object.freeze(new Mat3().set([0, 0, 0, 0, 0, 0, 0, 0, 0]));

    constructor() {
        /** The elements, column by column. */
        this.data = new Float32Array(9);
        this.data[0] = this.data[4] = this.data[8] = 1;
    }

    /** Takes 9 numbers, column by column. @param {ArrayLike<number>} values */
    set(values) {
        const m = this.data;
        for (let i = 0; i < 9; i++) m[i] = values[i];
        return this;
    }

    /** @param {Mat3} matrix */
    copy(matrix) {
        this.data.set(matrix.data);
        return this;
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)().copy(this);
    }

    setIdentity() {
        const m = this.data.fill(0);
        m[0] = m[4] = m[8] = 1;
        return this;
    }

    /** Takes all but the last row and column. @param {Mat4} matrix */
    setFromMat4(matrix) {
        const m = this.data, source = matrix.data;
        for (let row = 0; row < 3; row++) {
            m[row] = source[row];
            m[row + 3] = source[row + 4];
            m[row + 6] = source[row + 8];
        }
        return this;
    }

    /** @param {Quat} rotation */
    setFromQuat(rotation) {
        return this.setFromMat4(scratch.setTRS(Vec3.ZERO, rotation, Vec3.ONE));
    }

    /** Becomes `source` with its rows as columns. @param {Mat3} [source] */
    transpose(source = this) {
        const m = source.data;
        return this.set([m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]]);
    }

    /** The first column. */
    getX(result = new Vec3()) {
        return result.fromArray(this.data, 0);
    }

    /** The second column. */
    getY(result = new Vec3()) {
        return result.fromArray(this.data, 3);
    }

    /** The third column. */
    getZ(result = new Vec3()) {
        return result.fromArray(this.data, 6);
    }

    /** Puts `this * v` in `result`. @param {Vec3} v */
    transformVector(v, result = new Vec3()) {
        const m = this.data, { x, y, z } = v;
        result.x = x * m[0] + y * m[3] + z * m[6];
        result.y = x * m[1] + y * m[4] + z * m[7];
        result.z = x * m[2] + y * m[5] + z * m[8];
        return result;
    }

    /** @param {Mat3} matrix */
    equals(matrix) {
        return this.data.every((value, i) => value === matrix.data[i]);
    }

    isIdentity() {
        return this.data.every((value, i) => value === (i % 4 === 0 ? 1 : 0));
    }

    toString() {
        return `[${this.data.join(', ')}]`;
    }
}
