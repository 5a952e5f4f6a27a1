// Script types in PlayCanvas's older style: `createScript`, with attributes declared by `attributes.add`.
import { convert } from './attributes.mjs';
import { Script } from './script.mjs';
import { registerScript } from './script_registry.mjs';

/** @import { Schema } from './attributes.mjs' */

const RESERVED = new Set([
    'app', 'entity', 'enabled', '__attributes', 'has', 'get', 'on', 'off', 'fire', 'once', 'hasEvent',
]);

/** @type {Map<Function, ScriptAttributes>} */
const attributesByType = new Map();

/** The attributes of one script type. Each converts what is assigned to it, and fires `attr`. */
export class ScriptAttributes {
    /** @param {typeof ScriptType} scriptType */
    constructor(scriptType) {
        this.scriptType = scriptType;
        /** @type {Record<string, Schema>} */
        this.index = {};
    }

    /** @param {string} name @param {Schema & Record<string, any>} schema */
    add(name, schema) {
        if (!schema?.type || this.has(name) || RESERVED.has(name)) return;
        this.index[name] = schema;
        const event = `attr:${name}`;
        Object.defineProperty(this.scriptType.prototype, name, {
            configurable: true,
            get() {
                return this.__attributes[name];
            },
            set(raw) {
                const current = this.__attributes[name];
                const heard = this.hasEvent('attr') || this.hasEvent(event);
                const copied = heard && schema.type !== 'entity' && schema.type !== 'json' && current?.clone;
                const before = copied ? current.clone() : current;
                this.__attributes[name] = convert(schema, raw, current);
                if (!heard) return;
                this.fire('attr', name, this.__attributes[name], before);
                this.fire(event, this.__attributes[name], before);
            },
        });
    }

    /** @param {string} name */
    remove(name) {
        return this.has(name) && delete this.index[name] && Reflect.deleteProperty(this.scriptType.prototype, name);
    }

    /** @param {string} name */
    has(name) {
        return Object.hasOwn(this.index, name);
    }

    /** @param {string} name */
    get(name) {
        return this.has(name) ? this.index[name] : null;
    }
}

export class ScriptType extends Script {
    /** The values of its attributes. @type {Record<string, any>} */
    __attributes = {};

    static get attributes() {
        if (!attributesByType.has(this)) attributesByType.set(this, new ScriptAttributes(this));
        return /** @type {ScriptAttributes} */ (attributesByType.get(this));
    }

    /** Adds methods to the type. @param {Record<string, any>} methods */
    static extend(methods) {
        Object.assign(this.prototype, methods);
    }
}

/** @param {ScriptType} script */
export const declaredAttributes = (script) => /** @type {typeof ScriptType} */ (script.constructor).attributes.index;

/**
 * Gives each attribute its value or its default.
 * @param {ScriptType & Record<string, any>} script @param {any} given
 */
export function initializeAttributes(script, given) {
    for (const [name, schema] of Object.entries(declaredAttributes(script))) {
        if (given && Object.hasOwn(given, name)) script[name] = given[name];
        else if (!Object.hasOwn(script.__attributes, name)) script[name] = schema.default ?? null;
    }
}

/** Makes and registers a script type, whose methods go on its prototype. @param {string} name */
export function createScript(name) {
    const type = class extends ScriptType {};
    registerScript(Object.defineProperty(type, 'name', { value: name }), name);
    return type;
}
