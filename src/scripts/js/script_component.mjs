import { registerComponentKind } from './component_kinds.mjs';
import './events.mjs';
import { construct, install } from './instances.mjs';
import { natives } from './natives.mjs';
import { isScriptClass, settleName } from './script.mjs';
import { registry, whenRegistered } from './script_registry.mjs';
import { AWAITED } from './symbols.mjs';

/** @import { Script } from './script.mjs' */

/**
 * @typedef {object} CreateOptions
 * @property {boolean} [enabled]
 * @property {Record<string, any>} [properties] Assigned as they are.
 * @property {Record<string, any>} [attributes] Converted and assigned, where a schema describes them.
 * @property {number} [ind] Its place in the list; by default, last.
 */

/** @param {ScriptComponent} component @param {string} name @param {CreateOptions} options */
function createByName(component, name, options) {
    const { enabled, ind, attributes, properties } = options;
    const json = JSON.stringify({ ...properties, ...attributes }, (_key, value) =>
        value instanceof natives.EntityBase ? value.guid : value);
    const script = natives.attachNative(component.entity, name, enabled !== false, ind, json);
    if (script) natives.announceScript(script);
    if (script !== undefined) return script;

    (component[AWAITED] ??= new Map()).set(name, options);
    whenRegistered(name, () => {
        if (component[AWAITED]?.get(name) === options) component.create(name, options);
    });
    return null;
}

/** An entity's scripts: `entity.script`. Each is also a property of it, under its name. */
export class ScriptComponent extends natives.ScriptComponentBase {
    /**
     * Gives null if the entity has a script of this name, or if no class has the name yet.
     * @param {string | typeof Script} nameOrType @param {CreateOptions} [options]
     * @returns {Script | null}
     */
    create(nameOrType, options = {}) {
        const { entity } = this;
        if (entity.script !== this) return null;
        const type = typeof nameOrType === 'string' ? registry.get(nameOrType) : nameOrType;
        if (!type && typeof nameOrType === 'string') return createByName(this, nameOrType, options);
        if (!isScriptClass(type)) throw new TypeError("create needs a class that extends Script, or a script's name");
        const name = settleName(type);
        if (!name) throw new TypeError("a script class needs a name: add static scriptName = 'example'");
        if (natives.findScript(this, name)) return null;

        this[AWAITED]?.delete(name);
        const script = construct(type, entity, options.enabled !== false, options.attributes);
        if (options.properties) Object.assign(script, options.properties);
        if (!install(script, entity, name, options.attributes, options.ind)) return null;
        natives.announceScript(script);
        return script;
    }

    /** @param {string | typeof Script} nameOrType */
    get(nameOrType) {
        if (typeof nameOrType === 'string') return natives.findScript(this, nameOrType);
        const script = natives.findScript(this, nameOrType?.__name);
        return script && script instanceof nameOrType ? script : null;
    }

    /** @param {string | typeof Script} nameOrType */
    has(nameOrType) {
        return this.get(nameOrType) !== null || (this[AWAITED]?.has(nameOrType) ?? false);
    }

    /** Returns whether there was such a script. @param {string | typeof Script} nameOrType */
    destroy(nameOrType) {
        const name = typeof nameOrType === 'string' ? nameOrType : nameOrType?.__name;
        const script = natives.findScript(this, name);
        if (script) natives.ScriptBase.prototype.destroy.call(script); // and not a `destroy` of its class's own
        else if (this[AWAITED]?.delete(name)) this.fire('destroy', name, null).fire(`destroy:${name}`, null);
        else return false;
        return true;
    }

    /** Returns whether it moved. @param {string | typeof Script} nameOrType @param {number} index */
    move(nameOrType, index) {
        const script = this.get(nameOrType);
        return script !== null && natives.moveScript(script, index);
    }
}

registerComponentKind('script', {
    add(entity, { enabled = true, order, scripts }) {
        const component = natives.addScriptComponent(entity, Boolean(enabled));
        if (order && scripts) for (const name of order) component?.create(name, scripts[name]);
        return component;
    },
    remove: (_entity, component) => natives.removeScriptComponent(component),
});
