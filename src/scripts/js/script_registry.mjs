import { EventHandler } from './events.mjs';
import { natives } from './natives.mjs';
import { declaredName, isScriptClass, settleName } from './script.mjs';

/** @import { Schema } from './attributes.mjs' */
/** @import { Script } from './script.mjs' */

/** A script is a property of its component, so it cannot be called what the component has already. */
const RESERVED = new Set([
    'system', 'entity', 'create', 'destroy', 'swap', 'move', 'data', 'scripts', 'enabled', 'has', 'get', 'on', 'off',
    'fire', 'once', 'hasEvent', 'worker',
]);

/** @type {Map<string, typeof Script>} */
const classes = new Map();
/** @type {Map<string, { attributes: Record<string, Schema> }>} */
const schemas = new Map();
/** What to do once a name is registered. @type {Map<string, (() => void)[]>} */
const awaited = new Map();

/** The game's file in which each class was passed to `registerScript`. @type {Map<typeof Script, string>} */
export const registeredIn = new Map();

/** Script classes by name: `app.scripts`. */
export class ScriptRegistry extends EventHandler {
    /** Returns false, and keeps the first, if the name is taken. @param {typeof Script} type */
    add(type) {
        const name = settleName(type);
        if (!name || RESERVED.has(name) || classes.has(name)) return false;
        classes.set(name, type);
        this.fire('add', name, type);
        this.fire(`add:${name}`, type);
        for (const create of awaited.get(name) ?? []) natives.callAs(undefined, setTimeout, undefined, create);
        awaited.delete(name);
        return true;
    }

    /** @param {string | typeof Script} nameOrType */
    remove(nameOrType) {
        if (!this.has(nameOrType)) return false;
        const name = typeof nameOrType === 'string' ? nameOrType : settleName(nameOrType);
        const type = classes.get(name);
        classes.delete(name);
        this.fire('remove', name, type);
        this.fire(`remove:${name}`, type);
        return true;
    }

    /** @param {string} name */
    get(name) {
        return classes.get(name) ?? null;
    }

    /** @param {string | typeof Script} nameOrType */
    has(nameOrType) {
        if (typeof nameOrType === 'string') return classes.has(nameOrType);
        return Boolean(nameOrType) && classes.get(nameOrType.__name ?? '') === nameOrType;
    }

    list() {
        return [...classes.values()];
    }

    /**
     * Describes the attributes that `create` may assign to a class.
     * @param {string} name @param {{ attributes: Record<string, Schema> }} schema
     */
    addSchema(name, schema) {
        if (schema) schemas.set(name, schema);
    }

    /** @param {string} name */
    getSchema(name) {
        return schemas.get(name);
    }
}

export const registry = new ScriptRegistry();

/**
 * Puts a reloaded class where its old version is, if that is registered.
 * @param {typeof Script} old @param {typeof Script} type
 */
export function reregister(old, type) {
    if (!registry.has(old)) return;
    classes.delete(settleName(old));
    if (!classes.has(settleName(type))) classes.set(settleName(type), type);
}

/**
 * Calls `create` on the tick after a class of this name is registered.
 * @param {string} name @param {() => void} create
 */
export function whenRegistered(name, create) {
    if (!awaited.has(name)) awaited.set(name, []);
    awaited.get(name)?.push(create);
}

/** Lets a class be created by name, and be carried by clones. @param {typeof Script} type @param {string} [name] */
export function registerScript(type, name) {
    if (!isScriptClass(type)) throw new TypeError('registerScript needs a class that extends Script');
    name ||= declaredName(type) || type.name;
    if (RESERVED.has(name)) throw new Error(`a script cannot be called '${name}', which the script component uses`);
    if (!name) return;
    type.__name = name;
    registeredIn.set(type, natives.callerFile());
    registry.add(type);
}
