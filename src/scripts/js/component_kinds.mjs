// The kinds of component behind `entity.addComponent('camera')` and `entity.camera`.
import { natives } from './natives.mjs';
import { PARTS } from './symbols.mjs';

/** @import { Entity } from './entity.mjs' */

/**
 * A clone gets every column of the world's components by itself. The last two hooks are for what a kind keeps in
 * `partsOf`, and an entity for which that was never called gets neither `clone` nor, at its end, `remove`.
 * @typedef {object} ComponentKind
 * @property {(entity: Entity) => any} [get] Serves `entity[name]`: the component, or undefined.
 * @property {(entity: Entity, data: any) => any} add The entity is alive, and has none. Returns the component.
 * @property {(entity: Entity, component: any, ending?: boolean) => void} remove `ending` if the entity is going too.
 * @property {(source: Entity, copy: Entity, component: any) => void} [clone] `natives.cloneOf` remaps references.
 */

/** @type {Map<string, ComponentKind>} */
export const componentKinds = new Map();

/** @param {string} name @param {ComponentKind} kind */
export function registerComponentKind(name, kind) {
    componentKinds.set(name, kind);
    if (!kind.get) return;
    Object.defineProperty(natives.EntityBase.prototype, name, {
        configurable: true,
        get() {
            return kind.get?.(this);
        },
        // A script may use the name for a property of its own.
        set(value) {
            Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
        },
    });
}

/** Where kinds keep their objects for an entity, by name. @param {Entity} entity @returns {Record<string, any>} */
export const partsOf = (entity) => entity[PARTS] ??= {};

/** @param {Entity} entity @param {string} name */
export function componentOf(entity, name) {
    return name === 'script' ? entity.script : componentKinds.get(name)?.get?.(entity);
}

/** @param {Entity} source @param {Entity} copy */
export function cloneComponents(source, copy) {
    const parts = partsOf(source);
    for (const name in parts) {
        if (parts[name]) componentKinds.get(name)?.clone?.(source, copy, parts[name]);
        else if (parts[name] === null) partsOf(copy)[name] = null; // removed, whatever columns it has left
    }
}

/** @param {Entity} entity */
export function removeComponents(entity) {
    const parts = partsOf(entity);
    for (const name in parts) {
        if (parts[name]) componentKinds.get(name)?.remove(entity, parts[name], true);
    }
}
