// The components that systems declare, as classes see them: `entity.components.Ball.y`.
import { componentKinds } from './component_kinds.mjs';
import { natives } from './natives.mjs';
import { ENTITY } from './symbols.mjs';

/** @import { Entity } from './entity.mjs' */

/** Where the world keeps a field now. Both are -1 while there is no such field. */
class Place {
    component = -1;
    index = -1;
}

/** One for each name that has ever been a component's, so that the views which scripts hold outlast a reload. */
class Definition {
    id = -1;
    /** @type {string[]} */
    fields = [];
    /** @type {Map<string, Place>} */
    places = new Map();
    /** @type {PropertyDescriptorMap} Those that a view made now gets as its own. */
    accessors = {};
    /** @type {any} Views made before a field was added find it here. */
    inherited = {};

    /** @param {string} name */
    constructor(name) {
        this.name = name;
    }

    /** Follows the world's definition. */
    refresh() {
        const id = this.id = natives.componentId(this.name) ?? -1;
        this.fields = id < 0 ? [] : natives.fieldNames(id);
        for (const place of this.places.values()) place.component = place.index = -1;
        this.accessors = Object.fromEntries(this.fields.map((field, index) => [field, this.bind(field, index)]));
        if (id < 0) {
            Reflect.deleteProperty(Components.prototype, this.name);
            return;
        }
        const cached = Symbol(this.name);
        const definition = this;
        Object.defineProperty(Components.prototype, this.name, {
            enumerable: true,
            configurable: true,
            get() {
                const entity = this[ENTITY];
                return natives.hasComponent(entity, id) ? this[cached] ??= definition.view(entity) : undefined;
            },
        });
    }

    /** @param {string} field @param {number} index @returns {PropertyDescriptor} */
    bind(field, index) {
        const { name } = this;
        const place = this.places.get(field) ?? new Place();
        this.places.set(field, place);
        place.component = this.id;
        place.index = index;
        const accessor = {
            /** @this {{ [ENTITY]: Entity }} */
            get() {
                return place.index < 0 ? undefined : natives.getField(this[ENTITY], place.component, place.index);
            },
            /** @this {{ [ENTITY]: Entity }} @param {unknown} value */
            set(value) {
                if (place.index < 0) throw new TypeError(`${name} has no field '${field}' any more`);
                natives.setField(this[ENTITY], place.component, place.index, value);
            },
        };
        Object.defineProperty(this.inherited, field, { ...accessor, configurable: true });
        return { ...accessor, enumerable: true };
    }

    /** A view reads and writes the world's columns, and takes no other properties. @param {Entity} entity */
    view(entity) {
        const view = Object.create(this.inherited, this.accessors);
        view[ENTITY] = entity;
        return Object.preventExtensions(view);
    }
}

/** @type {Map<string, Definition>} */
const definitions = new Map();
let areAllDefined = false;

/** `entity.components`: a view of each component that the entity has, under its name. */
export class Components {
    /** @type {Entity} */
    [ENTITY];

    /** @param {Entity} entity */
    constructor(entity) {
        this[ENTITY] = entity;
        if (!areAllDefined) defineAll();
    }
}

function defineAll() {
    for (const name of natives.componentNames()) findDefinition(name);
    areAllDefined = true;
}

/** Call it once a reload has added, changed or removed components. */
export function refreshComponents() {
    for (const definition of definitions.values()) definition.refresh();
    if (definitions.size > 0) defineAll();
}

/** @param {string} name */
function findDefinition(name) {
    let definition = definitions.get(name);
    if (!definition && natives.componentId(name) !== undefined) {
        definitions.set(name, definition = new Definition(name));
        definition.refresh();
    }
    return definition && definition.id >= 0 ? definition : undefined;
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
