import { Curve, CURVE_SMOOTHSTEP } from './curve.mjs';

/** Curves that are read together, such as the three of a position. */
export class CurveSet {
    /**
     * Takes a number of empty curves (one by default), or each curve's keys: as arguments, or in one array.
     * @param {[] | [count: number] | [curves: number[][]] | number[][]} args
     */
    constructor(...args) {
        const given = args.length > 1 ? args : args[0] ?? 1;
        const keys = /** @type {number[][]} */ (typeof given === 'number' ? Array.from({ length: given }) : given);
        this.curves = keys.map((data) => new Curve(data));
        /** @private @type {number} */
        this._type = CURVE_SMOOTHSTEP;
    }

    /** The number of curves. */
    get length() {
        return this.curves.length;
    }

    /** One of the `CURVE_` constants. Setting it sets every curve's. */
    get type() {
        return this._type;
    }

    set type(type) {
        this._type = type;
        for (const curve of this.curves) curve.type = type;
    }

    /** @param {number} index */
    get(index) {
        return this.curves[index];
    }

    /** Adds a curve of the set's type, and returns it. @param {ArrayLike<number>} [data] */
    add(data) {
        const curve = new Curve(data);
        curve.type = this._type;
        this.curves.push(curve);
        return curve;
    }

    /** Removes a curve and returns it. @param {number | Curve} indexOrCurve */
    remove(indexOrCurve) {
        const index = typeof indexOrCurve === 'number' ? indexOrCurve : this.curves.indexOf(indexOrCurve);
        return index >= 0 && index < this.curves.length ? this.curves.splice(index, 1)[0] : null;
    }

    /** Empties every curve. */
    clearKeys() {
        for (const curve of this.curves) curve.clear();
        return this;
    }

    /** Removes every curve. */
    clear() {
        this.curves.length = 0;
        return this;
    }

    /** Fills `result` with each curve's value. @param {number} time @param {number[]} [result] */
    value(time, result = []) {
        const { curves } = this;
        result.length = curves.length;
        for (let i = 0; i < curves.length; i++) result[i] = curves[i].value(time);
        return result;
    }

    /** @returns {this} */
    clone() {
        const copy = new /** @type {any} */ (this.constructor)(0);
        copy._type = this._type;
        copy.curves = this.curves.map((curve) => curve.clone());
        return copy;
    }
}
