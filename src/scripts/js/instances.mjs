// Making script instances, and giving them their attributes.
import { app } from './app.mjs';
import { convert, copyForClone } from './attributes.mjs';
import { initializeAttributes, ScriptType } from './legacy_script.mjs';
import { natives } from './natives.mjs';
import { noteClass } from './ownership.mjs';
import { settleName } from './script.mjs';
import { registry } from './script_registry.mjs';
import { GIVEN, SCENE } from './symbols.mjs';

/** @import { Entity } from './entity.mjs' */
/** @import { Script } from './script.mjs' */

/** Classes that the game file attaches. Clones carry them even if two files use one name. @type {Set<unknown>} */
export const sceneClasses = new Set();

/**
 * @param {typeof Script} type @param {Entity} entity @param {boolean} enabled @param {Record<string, any>} [attributes]
 */
export function construct(type, entity, enabled, attributes = {}) {
    noteClass(type);
    return new type({ app, entity, enabled, attributes });
}

/** Assigns what `create` was given, where a schema describes it. @param {Script & Record<string, any>} script */
export function assignAttributes(script) {
    const given = /** @type {Script} */ (script)[GIVEN];
    const schemas = registry.getSchema(settleName(/** @type {typeof Script} */ (script.constructor)))?.attributes;
    if (!given || !schemas) return;
    for (const [name, schema] of Object.entries(schemas)) {
        if (given[name] !== undefined) script[name] = convert(schema, given[name], script[name]);
    }
}

/**
 * Assigns the game file's values, and keeps them for clones.
 * @param {Script} script @param {Record<string, any>} values
 */
export function assignSceneAttributes(script, values) {
    script[SCENE] = values;
    Object.assign(script, copyForClone(values));
}

/**
 * Adds a script to its entity and gives it its attributes, but does not start it.
 * @param {Script} script @param {Entity} entity @param {string} name
 * @param {Record<string, any>} [attributes] @param {number} [index]
 */
export function install(script, entity, name, attributes, index) {
    const legacy = script instanceof ScriptType;
    if (attributes && !legacy) script[GIVEN] = { ...attributes };
    if (!natives.attachScript(entity, script, name, index, Boolean(attributes) && !legacy)) return false;
    if (legacy) initializeAttributes(script, attributes);
    else if (attributes) assignAttributes(script);
    return true;
}

/** @param {Script} source @param {string} name @param {boolean} enabled @param {Entity} entity The copy. */
export function cloneScript(source, name, enabled, entity) {
    if (!source) return;
    const type = sceneClasses.has(source.constructor) ? /** @type {any} */ (source.constructor) : registry.get(name);
    if (!type) {
        // Like any name that is not registered, it waits until it is.
        entity.script?.create(name, { enabled, attributes: copyForClone(source[GIVEN]) });
        return;
    }
    const given = source instanceof ScriptType ? source.__attributes : source[GIVEN];
    const attributes = given && copyForClone(given);
    const script = construct(type, entity, enabled, attributes);
    if (source[SCENE]) assignSceneAttributes(script, copyForClone(source[SCENE]));
    install(script, entity, name, attributes);
}
