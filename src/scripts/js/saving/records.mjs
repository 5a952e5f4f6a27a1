// What the writer and the reader of a saved game's values agree on.
//
// Each object is a record in one flat list, so sharing, cycles and any depth all survive. A value is a JSON primitive,
// or an object whose `$` says what it stands for.
import { isEngineCode, runs } from '../declarations.mjs';
import { need } from '../late.mjs';
import * as maths from '../math/index.mjs';
import { natives } from '../natives.mjs';

/**
 * @typedef {null | boolean | number | string | { $: string, [more: string]: any }} Saved
 * @typedef {{ type: string, file?: string }} TypeName A class of the game's has a file.
 * @typedef {object} Contents
 * @property {Record<string, Saved>} [fields]
 * @property {Record<string, Saved>} [privates]
 * @property {Saved[]} [items] Of a Map, its keys and values in turn.
 * @property {Record<string, Saved>} [engine] What the engine keeps on a script or an entity.
 * @typedef {TypeName & Contents} SavedRecord
 */

export const TYPED_ARRAYS = [
    Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array,
    Float64Array, BigInt64Array, BigUint64Array,
];

/** The classes that need no file, by name. @type {Map<string, any>} */
const BUILT_IN = new Map([Object, Array, Map, Set, Date, ...TYPED_ARRAYS, ...Object.values(maths)]
    .filter((type) => typeof type === 'function').map((type) => [type.name, type]));

/** The kinds of object that hold nothing out of sight: not a proxy, a promise, a generator or a WeakMap. */
const OPEN_KINDS = new Set([...BUILT_IN.values()].map((Type) => natives.kindOf(new Type())));

/** What the objects of components keep beside the world's columns, as far as it is plain data. */
export const COMPONENT_MEMORY = ['enabled', 'empty', 'hidden', 'values'];

/** @returns {typeof import('../assets/saving.mjs').offer} */
export const savedAssets = () => need('assets/saving.mjs');

/** @param {object} object @param {PropertyKey} key */
export const ownValue = (object, key) => Object.getOwnPropertyDescriptor(object, key)?.value;

/** Of an object that a save can hold. @param {object} object @returns {boolean} */
export const isTypedArray = (object) => ArrayBuffer.isView(object);

/** Nothing for an object that a save cannot hold. @param {object} object @returns {TypeName | undefined} */
export function typeNameOf(object) {
    if (!OPEN_KINDS.has(natives.kindOf(object))) return undefined;
    const prototype = Object.getPrototypeOf(object);
    if (prototype === null) return { type: 'null' };
    const type = ownValue(prototype, 'constructor');
    if (typeof type !== 'function') return undefined;
    if (BUILT_IN.get(type.name) === type) return { type: type.name };
    return type.fileName && !isEngineCode(type) ? { type: type.name, file: type.fileName } : undefined;
}

/** A class at the top level of a file: of its own, else of any that it may have moved to. @param {TypeName} name */
export function findClass({ type, file }) {
    if (file === undefined) return BUILT_IN.get(type);
    natives.loadFile(file);
    for (const run of [runs.get(file), ...runs.values()]) {
        for (const known of run?.classes.keys() ?? []) if (known.name === type) return known;
    }
    return undefined;
}

/** An object's `#private` fields by name. A subclass's "#x" is "#x'" if its base has one too. @param {object} object */
export function privateKeysOf(object) {
    /** @type {Map<string, symbol>} */
    const keys = new Map();
    for (const key of natives.ownKeys(object)) {
        if (typeof key !== 'symbol' || !key.description?.startsWith('#')) continue;
        let name = key.description;
        while (keys.has(name)) name += "'";
        keys.set(name, key);
    }
    return keys;
}
