// Attributes as scripts give them: PlayCanvas's schemas, and its lenient conversions.
import { loadAssets } from './assets/api.mjs';
import { Color, Curve, CurveSet, Vec2, Vec3, Vec4 } from './math/index.mjs';
import { natives } from './natives.mjs';

/**
 * @typedef {object} Schema
 * @property {string} type
 * @property {boolean} [array]
 * @property {any} [default]
 * @property {(Schema & { name: string })[]} [schema] The fields of a 'json' attribute.
 */

/** @param {unknown} value @param {number} least @param {number} most @returns {value is number[]} */
export function isNumbers(value, least, most = least) {
    return Array.isArray(value) && value.length >= least && value.length <= most &&
        value.every((part) => typeof part === 'number');
}

/** Keeps the object that the attribute has, as scripts may hold on to it. @param {any} value @param {any} current */
function reuse(value, current) {
    return value && current instanceof value.constructor && !Object.isFrozen(current) ? current.copy(value) : value;
}

/** @param {any} Type @param {number} size */
const toVector = (Type, size) => (/** @type {any} */ value, /** @type {unknown} */ current) =>
    reuse(value instanceof Type ? value.clone() : isNumbers(value, size) ? new Type(...value) : null, current);

/** @param {any} value @param {unknown} current */
function toColor(value, current) {
    const isText = typeof value === 'string' && /^#([0-9a-f]{2}){3,4}$/i.test(value);
    if (isText) return reuse(new Color().fromString(value), current);
    if (isNumbers(value, 3, 4)) return reuse(new Color(...value), current);
    return value instanceof Color ? reuse(value.clone(), current) : null;
}

/** @param {any} value */
function toCurve(value) {
    if (!value || value instanceof Curve || value instanceof CurveSet) return value?.clone?.() ?? value;
    const curve = Array.isArray(value.keys[0]) ? new CurveSet(value.keys) : new Curve(value.keys);
    if (value.type !== undefined) curve.type = value.type;
    return curve;
}

/** @type {Record<string, (value: any, current: unknown, schema: Schema) => unknown>} */
const CONVERTERS = {
    any: (value) => value,
    boolean: (value) => Boolean(value),
    number(value) {
        if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
        const whole = typeof value === 'string' ? parseInt(value, 10) : NaN;
        return Number.isNaN(whole) ? null : whole;
    },
    entity(value) {
        if (typeof value === 'string') return natives.findById(value) ?? natives.root().findByGuid(value);
        return value instanceof natives.EntityBase ? value : null;
    },
    asset: (value) => value ? loadAssets().findAsset(value) : null,
    json(value, _current, { schema = [] }) {
        const fields = typeof value === 'object' && value ? value : {};
        return Object.fromEntries(schema.map((field) => {
            const given = Object.hasOwn(fields, field.name) ? fields[field.name] : field.default;
            return [field.name, convert(field, given)];
        }));
    },
    vec2: toVector(Vec2, 2),
    vec3: toVector(Vec3, 3),
    vec4: toVector(Vec4, 4),
    rgb: toColor,
    rgba: toColor,
    curve: toCurve,
};

/**
 * What cannot be converted becomes null.
 * @param {Schema} schema @param {any} value @param {any} [current] @returns {any}
 */
export function convert(schema, value, current) {
    const one = CONVERTERS[Object.hasOwn(CONVERTERS, schema.type) ? schema.type : 'any'];
    if (!schema.array) return one(value, current, schema);
    return Array.from(value ?? [], (item, i) => one(item, current?.[i], schema));
}

/**
 * A copy of an attribute for a clone, in which entities of the cloned subtree are replaced.
 * @param {any} value @returns {any}
 */
export function copyForClone(value) {
    if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
    if (value instanceof natives.EntityBase) return natives.cloneOf(/** @type {any} */ (value));
    if (Array.isArray(value)) return value.map(copyForClone);
    if (Object.getPrototypeOf(value) !== Object.prototype) return value.clone?.() ?? value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyForClone(item)]));
}
