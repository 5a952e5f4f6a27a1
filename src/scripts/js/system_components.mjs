// The components that systems declare, as classes see them: `entity.components.Ball.y`.
import { componentKinds } from './component_kinds.mjs';
import { natives } from './natives.mjs';
import { ENTITY } from './symbols.mjs';

/** @import { Entity } from './entity.mjs' */
/** @typedef {{ id: number, fields: string[], View: new (entity: Entity) => Record<string, any> }} Definition */

/** @type {Map<string, Definition>} */
const definitions = new Map();

/** `entity.components`: a view of each component that the entity has, under its name. */
export class Components {
    /** @type {Entity} */
    [ENTITY];

    /** @param {Entity} entity */
    constructor(entity) {
        this[ENTITY] = entity;
        if (definitions.size === 0) for (const name of natives.componentNames()) findDefinition(name);
    }
}

/**
 * A view reads and writes the world's columns, and takes no other properties.
 * @param {number} id @param {string[]} fields
 */
function viewClass(id, fields) {
    class View {
        /** @type {Entity} */
        [ENTITY];

        /** @param {Entity} entity */
        constructor(entity) {
            this[ENTITY] = entity;
            Object.defineProperties(this, accessors);
            Object.preventExtensions(this);
        }
    }
    /** @type {PropertyDescriptorMap} */
    const accessors = Object.fromEntries(fields.map((field, index) => [field, {
        enumerable: true,
        /** @this {View} */
        get() {
            return natives.getField(this[ENTITY], id, index);
        },
        /** @this {View} @param {unknown} value */
        set(value) {
            natives.setField(this[ENTITY], id, index, value);
        },
    }]));
    return View;
}

/** @param {string} name */
function findDefinition(name) {
    const id = definitions.has(name) ? undefined : natives.componentId(name);
    if (id === undefined) return definitions.get(name);
    const fields = natives.fieldNames(id);
    const definition = { id, fields, View: viewClass(id, fields) };
    const cached = Symbol(name);
    definitions.set(name, definition);
    Object.defineProperty(Components.prototype, name, {
        enumerable: true,
        get() {
            const entity = this[ENTITY];
            return natives.hasComponent(entity, id) ? this[cached] ??= new definition.View(entity) : undefined;
        },
    });
    return definition;
}

/** Throws if no system declares it. @param {string} name */
export function definitionOf(name) {
    const definition = findDefinition(name);
    if (definition) return definition;
    if (natives.isLackingComponent(name)) natives.lacks(`${name} component`);
    const hint = natives.suggest(name, [...componentKinds.keys(), ...natives.componentNames()]);
    throw new TypeError(`there is no component '${name}'; ${hint}`);
}

/** Gives null if the entity has it already. @param {Entity} entity @param {string} name @param {object} values */
export function addSystemComponent(entity, name, values) {
    const { id, fields } = definitionOf(name);
    if (natives.hasComponent(entity, id)) return null;
    natives.setComponent(entity, id, true);
    try {
        for (const [field, value] of Object.entries(values)) {
            const index = fields.indexOf(field);
            if (index < 0) throw new TypeError(`${name} has no field '${field}'; ${natives.suggest(field, fields)}`);
            natives.setField(entity, id, index, value);
        }
    } catch (error) {
        natives.setComponent(entity, id, false);
        throw error;
    }
    return entity.components[name];
}
