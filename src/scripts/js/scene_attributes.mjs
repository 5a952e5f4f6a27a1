// Attributes from the game file. Unlike those that scripts give, a value of the wrong type is an error.
import { loadAssets } from './assets/api.mjs';
import { convert, isNumbers } from './attributes.mjs';
import { declaredAttributes, ScriptType } from './legacy_script.mjs';
import { Color, Curve, CurveSet, Quat, Vec2, Vec3, Vec4 } from './math/index.mjs';
import { natives } from './natives.mjs';
import { Script, settleName } from './script.mjs';
import { registry } from './script_registry.mjs';

/** @import { Schema } from './attributes.mjs' */
/** @typedef {(string | number)[]} Path */

/** @type {Schema} */
const ANY = { type: 'any' };
const RESERVED = ['app', 'entity', '__proto__', '__attributes'];

/** Schema types by the names that `@type` uses. @type {Record<string, string>} */
const TYPE_NAMES = {
    number: 'number', string: 'string', boolean: 'boolean', vec2: 'vec2', vec3: 'vec3', vec4: 'vec4', quat: 'quat',
    color: 'rgba', curve: 'curve', curveset: 'curve', entity: 'entity', graphnode: 'entity', asset: 'asset',
};

/** @type {[Function, string][]} */
const CLASSES = [
    [Vec2, 'vec2'], [Vec3, 'vec3'], [Vec4, 'vec4'], [Quat, 'quat'], [Color, 'rgba'], [Curve, 'curve'],
    [CurveSet, 'curve'], [natives.EntityBase, 'entity'],
];

/** @param {string | undefined} comment @returns {Schema | undefined} */
function schemaOfComment(comment) {
    const text = comment?.match(/@type\s*\{([^]*?)\}\s*(?:@|\*|$|\w|-)/)?.[1]
        .replace(/\s|^[?!]|import\(.*?\)\.|\bpc\.|\|\s*(null|undefined)\b|\b(null|undefined)\s*\|/g, '');
    if (!text) return comment?.includes('@resource') ? { type: 'asset' } : undefined;
    const item = text.match(/^\(?(.*?)\)?\[\]$/)?.[1] ?? text.match(/^Array\.?<(.*)>$/)?.[1];
    const name = (item ?? text).toLowerCase();
    if (Object.hasOwn(TYPE_NAMES, name)) return { type: TYPE_NAMES[name], array: item !== undefined };
    return /^(any|\*|unknown)$|\|/.test(name) ? ANY : undefined;
}

/** @param {any} value A default. @returns {Schema} */
function schemaOfValue(value) {
    if (['number', 'string', 'boolean'].includes(typeof value)) return { type: typeof value };
    if (Array.isArray(value)) {
        const { type, array } = schemaOfValue(value[0]);
        const uniform = !array && value.every((item) => schemaOfValue(item).type === type);
        return { type: uniform ? type : 'any', array: true };
    }
    const type = CLASSES.find(([Type]) => value instanceof Type)?.[1];
    if (type) return { type };
    return value && Object.getPrototypeOf(value) === Object.prototype ? { type: 'object', default: value } : ANY;
}

/** @type {Map<Function, Map<string, string>>} */
const commentsByClass = new Map();

/**
 * The `@attribute` comments of a class and its ancestors, by field.
 * @param {Function} type @returns {Map<string, string>}
 */
function commentsOf(type) {
    if (type === Script) return new Map();
    let comments = commentsByClass.get(type);
    if (comments) return comments;
    commentsByClass.set(type, comments = new Map(commentsOf(Object.getPrototypeOf(type))));
    const found = natives.attributeComments(/** @type {any} */ (type).fileName);
    for (let i = 0; i < found.length; i += 3) {
        if (found[i] === type.name) comments.set(found[i + 1], found[i + 2]);
    }
    return comments;
}

/** @param {Path} path @param {string} wanted @param {unknown} value @returns {never} */
function refuse(path, wanted, value, hint = '') {
    const name = path.map((step, i) => typeof step === 'number' ? `[${step}]` : i > 0 ? `.${step}` : step).join('');
    const text = JSON.stringify(value), given = text.length > 40 ? `${text.slice(0, 37)}...` : text;
    return natives.refuse('scripts.attribute', `attribute '${name}' must be ${wanted}, but it is ${given}`, hint, path);
}

/** Accepts a list or an object, such as [1, 2] or {"x": 1, "y": 2}. @param {any} value @param {string} keys */
function partsOf(value, keys) {
    if (Array.isArray(value) || typeof value !== 'object') return value;
    return [...keys.slice(0, Object.keys(value).length)].map((key) => value[key]);
}

/** @param {any} Type @param {string} keys */
const vectorReader = (Type, keys) => (/** @type {any} */ value, /** @type {Path} */ path) => {
    const parts = partsOf(value, keys);
    return isNumbers(parts, keys.length) ? new Type(...parts) : refuse(path, `[${[...keys].join(', ')}]`, value);
};

/** @param {string} type @param {string} wanted */
const plainReader = (type, wanted) => (/** @type {unknown} */ value, /** @type {Path} */ path) =>
    typeof value === type ? value : refuse(path, wanted, value);

/** @param {any} value @param {Path} path */
function readColor(value, path) {
    const long = typeof value === 'string' ? value.replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3') : partsOf(value, 'rgba');
    return convert({ type: 'rgba' }, long) ?? refuse(path, 'a colour, as "#rrggbb" or [r, g, b]', value);
}

/** @param {any} value @param {Path} path */
function readCurve(value, path) {
    const isKeys = (/** @type {unknown} */ keys) => isNumbers(keys, 0, Infinity) && keys.length % 2 === 0;
    const curve = Array.isArray(value) ? { keys: value } : value;
    const valid = Array.isArray(curve.keys) && (isKeys(curve.keys) || curve.keys.every(isKeys));
    if (valid) return convert({ type: 'curve' }, curve);
    return refuse(path, 'a curve, as {"keys": [time, value, ...]}', value);
}

/**
 * An object's fields have the types of its schema or its default, and keep the defaults that it leaves out.
 * @param {any} value @param {Path} path @param {Schema} schema
 */
function readObject(value, path, schema) {
    if (typeof value !== 'object' || Array.isArray(value)) return refuse(path, 'an object', value);
    const defaults = schema.type === 'object' ? schema.default : {};
    const fields = Object.entries(value).map(([key, item]) => {
        const field = schema.schema?.find(({ name }) => name === key) ?? schemaOfValue(defaults[key]);
        return [key, read(field, item, [...path, key])];
    });
    return { ...defaults, ...Object.fromEntries(fields) };
}

/** @type {Record<string, (value: any, path: Path, schema: Schema) => unknown>} */
const READERS = {
    number: plainReader('number', 'a number'),
    string: plainReader('string', 'a string'),
    boolean: plainReader('boolean', 'true or false'),
    vec2: vectorReader(Vec2, 'xy'),
    vec3: vectorReader(Vec3, 'xyz'),
    vec4: vectorReader(Vec4, 'xyzw'),
    quat: vectorReader(Quat, 'xyzw'),
    rgb: readColor,
    rgba: readColor,
    curve: readCurve,
    json: readObject,
    object: readObject,
    entity: (id, path) => (typeof id === 'string' && natives.findById(id)) ||
        refuse(path, "the id of one of the scene's entities", id, natives.suggest(String(id), natives.entityIds())),
    asset(name, path) {
        const { named } = loadAssets();
        if (named.has(name)) return named.get(name);
        const hint = natives.suggest(String(name), [...named.keys()]);
        return refuse(path, "the name of one of the game's assets", name, hint);
    },
};

/** @param {Schema} schema @param {unknown} value @param {Path} path @returns {unknown} */
function read(schema, value, path) {
    if (schema.array) {
        if (!Array.isArray(value)) return refuse(path, 'a list', value);
        return value.map((item, index) => read({ ...schema, array: false }, item, [...path, index]));
    }
    if (!Object.hasOwn(READERS, schema.type)) return value;
    if (value !== null) return READERS[schema.type](value, path, schema);
    return ['number', 'boolean'].includes(schema.type) ? READERS[schema.type](value, path, schema) : null;
}

/**
 * Checks and converts an attachment's attributes, by the class's schemas, else its comments, else its defaults.
 * @param {Script & Record<string, any>} script A new instance.
 * @param {Record<string, unknown>} given
 */
export function readSceneAttributes(script, given) {
    const type = /** @type {typeof Script} */ (script.constructor);
    const comments = commentsOf(type);
    const schemas = script instanceof ScriptType
        ? declaredAttributes(script) : registry.getSchema(settleName(type))?.attributes ?? {};
    return Object.fromEntries(Object.entries(given).map(([name, value]) => {
        if (RESERVED.includes(name)) {
            natives.refuse('scripts.attribute', `'${name}' is the engine's, and cannot be an attribute`, '', [name]);
        }
        if (Object.hasOwn(schemas, name)) return [name, read(schemas[name], value, [name])];
        if (!comments.has(name) && !(name in script)) {
            const known = [...Object.keys(schemas), ...comments.keys(), ...Object.keys(script)];
            const hint = natives.suggest(name, known.filter((key) => !RESERVED.includes(key)), true);
            const message = `'${settleName(type)}' has no attribute '${name}'`;
            if (hint) natives.warn('scripts.unknown-attribute', message, hint, [name]);
        }
        return [name, read(schemaOfComment(comments.get(name)) ?? schemaOfValue(script[name]), value, [name])];
    }));
}
