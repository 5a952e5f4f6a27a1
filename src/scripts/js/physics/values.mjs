// Checks the values that scripts give to physics. Each check returns what is to be kept.
import { Quat, Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @typedef {(value: any, what: string, entity?: Entity) => any} Check */

/** @param {unknown} value */
const shown = (value) =>
    typeof value === 'string' ? `'${value}'` : Object(value) === value ? 'an object' : String(value);

/** @param {string} what @param {Entity | undefined} entity @param {string} wanted @param {unknown} value */
export function refuse(what, entity, wanted, value) {
    const Type = Number.isFinite(value) ? RangeError : TypeError;
    throw new Type(`${what}${entity ? ` of '${entity.name}'` : ''} must be ${wanted}, but it is ${shown(value)}`);
}

/** @param {number} least @param {number} most @returns {Check} */
export const between = (least, most) => (value, what, entity) =>
    typeof value === 'number' && value >= least && value <= most
        ? value
        : refuse(what, entity, `a number from ${least} to ${most}`, value);

/** @type {Check} */
export const finite = (value, what, entity) =>
    Number.isFinite(value) ? value : refuse(what, entity, 'a finite number', value);

/** A group or a mask, of which the low 16 bits count. @type {Check} */
export const bits = (value, what, entity) =>
    Number.isInteger(value) ? value : refuse(what, entity, 'a whole number', value);

/** @param {unknown[]} choices @returns {Check} */
export const oneOf = (choices) => (value, what, entity) => choices.includes(value)
    ? value
    : refuse(what, entity, `one of ${choices.map(shown).join(', ')}`, value);

/** Takes a Vec3 or an array, and gives a new Vec3. @param {Check} part @returns {Check} */
export const vectorOf = (part) => (value, what, entity) => {
    if (typeof value !== 'object' || !value) refuse(what, entity, 'a Vec3', value);
    const parts = Array.isArray(value) ? value : [value.x, value.y, value.z];
    return new Vec3(part(parts[0], `${what}.x`, entity), part(parts[1], `${what}.y`, entity),
        part(parts[2], `${what}.z`, entity));
};

export const vector = vectorOf(finite);

/** Takes a Quat, its four numbers, or Euler angles, and gives a new Quat. @type {Check} */
export function rotation(value, what, entity) {
    if (typeof value !== 'object' || !value) refuse(what, entity, 'a Quat or three angles', value);
    const parts = Array.isArray(value) ? value : [value.x, value.y, value.z, value.w];
    const { x, y, z } = vector(parts, what, entity);
    if (parts[3] === undefined) return new Quat().setFromEulerAngles(x, y, z);
    const turn = new Quat(x, y, z, finite(parts[3], `${what}.w`, entity));
    return turn.length() > 0 ? turn : refuse(`the length of ${what}`, entity, 'above 0', 0);
}

/**
 * The checked values of those options that are fields.
 * @param {string} kind @param {Record<string, Check>} fields @param {Record<string, any>} options
 * @param {Entity} entity
 */
export function checkOptions(kind, fields, options, entity) {
    /** @type {Record<string, any>} */
    const checked = {};
    for (const name in options) {
        if (options[name] === undefined || !Object.hasOwn(fields, name)) continue;
        checked[name] = fields[name](options[name], `${kind}.${name}`, entity);
    }
    return checked;
}

/**
 * Gives a component's class a property for each field.
 * @template Owner
 * @param {string} kind @param {Function} type @param {Record<string, Check>} fields
 * @param {(component: Owner) => Record<string, any>} valuesOf
 * @param {(component: Owner, name: string, value: any) => void} change
 */
export function defineFields(kind, type, fields, valuesOf, change) {
    for (const [name, check] of Object.entries(fields)) {
        const what = `${kind}.${name}`;
        Object.defineProperty(type.prototype, name, {
            configurable: true,
            get() {
                return valuesOf(this)[name];
            },
            set(value) {
                change(this, name, check(value, what, this.entity));
            },
        });
    }
}

/** A copy that shares no vector with the original. @template {object} T @param {T} values @returns {T} */
export function copyValues(values) {
    /** @type {any} */
    const copy = { ...values };
    for (const name in copy) copy[name] = copy[name]?.clone?.() ?? copy[name];
    return copy;
}

export function requirePhysics() {
    if (!natives.gravity()) throw new Error('this game has no 3D physics');
}
