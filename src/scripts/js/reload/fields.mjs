// The defaults of a class's fields. The module loader gives each class a hidden method that lists its fields, each
// with a copy of its initializer, so that one can be run for an instance that exists already.

/** @typedef {(key: PropertyKey, make: () => unknown, assigned: boolean) => void} Visit */
/**
 * @typedef {object} Field
 * @property {(visit: Visit) => void} list The hidden method that has it.
 * @property {boolean} assigned Whether the constructor assigns it.
 */

/**
 * The fields of a class and its ancestors, in the order in which they are made.
 * @param {any} prototype @returns {Map<PropertyKey, Field>}
 */
export function fieldsOf(prototype) {
    if (prototype === null) return new Map();
    const fields = fieldsOf(Object.getPrototypeOf(prototype));
    const hidden = /** @type {any} */ (globalThis).$rondo_fields;
    if (!hidden || !Object.hasOwn(prototype, hidden)) return fields;
    const list = prototype[hidden];
    /** @type {Visit} */
    const note = (key, _make, assigned) => fields.set(key, { list, assigned });
    list(note);
    return fields;
}

/** @param {object} object @param {PropertyKey} key @param {unknown} value */
const define = (object, key, value) =>
    Reflect.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });

/**
 * Gives an object's field its default, and returns that.
 * @param {object} object @param {PropertyKey} key @param {Field} field
 */
export function resetField(object, key, { list, assigned }) {
    /** @type {() => unknown} */
    let initializer = () => undefined;
    list.call(object, (each, make) => {
        if (each === key) initializer = make;
    });
    let value;
    define(object, key, value); // an initializer may read its own field
    try {
        value = initializer();
    } catch (error) {
        // Outside the constructor, its local variables are not there.
        if (!assigned || !(error instanceof ReferenceError)) throw error;
    }
    define(object, key, value);
    return value;
}

/**
 * Gives an object the fields that it lacks, and returns their keys.
 * @param {object} object @param {object} prototype That of its class's newest version.
 * @param {Map<PropertyKey, Field>} fields
 */
export function addNewFields(object, prototype, fields) {
    const added = [];
    for (const [key, field] of fields) {
        if (Object.hasOwn(object, key) || (field.assigned && key in prototype)) continue;
        resetField(object, key, field);
        added.push(key);
    }
    return added;
}

/**
 * There is no list of a helper class's instances, so each gets a new field when that is first used. These are the
 * accessors for that, to go on the older prototypes of the class.
 * @param {object} prototype The newest. @returns {[PropertyKey, PropertyDescriptor][]}
 */
export function lazyFields(prototype) {
    return [...fieldsOf(prototype)].filter(([key]) => !(key in prototype)).map(([key, field]) => [key, {
        configurable: true,
        get() {
            return Object.hasOwn(this, 'constructor') ? undefined : resetField(this, key, field);
        },
        set(/** @type {unknown} */ value) {
            define(this, key, value);
        },
    }]);
}
