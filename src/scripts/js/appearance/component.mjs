import { partsOf, registerComponentKind } from '../component_kinds.mjs';
import { EventHandler } from '../events.mjs';
import { natives } from '../natives.mjs';
import { INNER, LISTENERS, PARTS } from '../symbols.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { Columns } from './columns.mjs' */

/**
 * The base of the engine's components. An option that Rondo does not draw is a plain property.
 * @template [Inner=Record<string, any>]
 */
export class Component extends EventHandler {
    /** @type {Inner} */
    [INNER];

    /** @param {Entity} entity */
    constructor(entity, inner = /** @type {Inner} */ ({})) {
        super();
        this[INNER] = inner;
        this.entity = entity;
    }
}

/**
 * Assigns a new component its options.
 * @param {any} component @param {Record<string, any>} options @param {Function} undo
 */
export function applyOptions(component, options, undo) {
    try {
        for (const key in options) {
            if (options[key] !== undefined && key !== 'entity') component[key] = options[key];
        }
    } catch (error) {
        undo();
        throw error;
    }
    return component;
}

/**
 * @typedef {object} Hooks
 * @property {(entity: Entity) => boolean} [isPresent] By default, whether the entity has the columns.
 * @property {(component: any, options: Record<string, any>) => void} start Gives a new one PlayCanvas's defaults.
 * @property {(component: any) => void} [end]
 * @property {(source: any, copy: any) => void} [copy] The columns are copied already.
 */

/** @param {string} name @param {new (entity: Entity) => object} Type @param {Columns} columns @param {Hooks} hooks */
export function registerColumnsKind(name, Type, columns, hooks) {
    const { isPresent = (entity) => natives.hasComponent(entity, columns.id) } = hooks;
    /** @param {Entity} entity */
    const get = (entity) => entity[PARTS]?.[name] ??
        (isPresent(entity) ? partsOf(entity)[name] = new Type(entity) : undefined);
    /** @param {Entity} entity @param {any} component */
    const drop = (entity, component) => {
        hooks.end?.(component);
        natives.setComponent(entity, columns.id, false);
        partsOf(entity)[name] = null;
    };
    const kind = {
        get,
        /** @param {Entity} entity @param {Record<string, any>} options */
        add(entity, options) {
            natives.setComponent(entity, columns.id, true);
            const component = get(entity);
            hooks.start(component, options);
            return applyOptions(component, options, () => drop(entity, component));
        },
        /** @param {Entity} entity @param {Component} component */
        remove(entity, component) {
            if (component[LISTENERS]) component.fire('beforeremove').off();
            drop(entity, component);
        },
        /** @param {Entity} _source @param {Entity} entity @param {Record<string, any>} component */
        clone(_source, entity, component) {
            const copy = get(entity);
            if (!copy) return;
            for (const key of Object.keys(component)) {
                if (key !== 'entity') copy[key] = component[key];
            }
            hooks.copy?.(component, copy);
        },
    };
    registerComponentKind(name, kind);
    return kind;
}
