// From records to scripts' fields. An object that a field already has is filled in place, since closures and module
// variables may hold it too, and since it has the functions that a save cannot.
import { app } from '../app.mjs';
import { componentOf } from '../component_kinds.mjs';
import { need } from '../late.mjs';
import { natives } from '../natives.mjs';
import { GIVEN, INNER, SCENE } from '../symbols.mjs';
import {
    COMPONENT_MEMORY, findClass, isTypedArray, ownValue, privateKeysOf, savedAssets, TYPED_ARRAYS, typeNameOf,
} from './records.mjs';

/** @import { Saved, SavedRecord } from './records.mjs' */

/** @param {object} object @param {PropertyKey} key @param {unknown} value */
function put(object, key, value) {
    if (Object.hasOwn(object, key) || (typeof key === 'string' && hasAccessor(object, key))) {
        Reflect.set(object, key, value);
    } else {
        Reflect.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
    }
}

/** Whether the object's class has made an accessor of what was a field. @param {object} object @param {string} key */
function hasAccessor(object, key) {
    for (let above = Object.getPrototypeOf(object); above && above !== Object.prototype;) {
        const property = Object.getOwnPropertyDescriptor(above, key);
        if (property) return !('value' in property);
        above = Object.getPrototypeOf(above);
    }
    return false;
}

/** With no constructor of the game's run. @param {SavedRecord} record */
function create(record) {
    if (record.type === 'null') return Object.create(null);
    const Type = findClass(record);
    if (TYPED_ARRAYS.includes(Type)) return new Type(record.items?.length);
    if (record.file === undefined) return Type && new Type();
    const Base = [Array, Map, Set, Date].find((base) => Type?.prototype instanceof base) ?? Object;
    return Type && Reflect.construct(Base, [], Type);
}

export class Reader {
    #records;
    #privateKeys;
    /** @type {Map<number, object>} */
    #made = new Map();
    #claimed = new Set();
    /** @type {{ object: object, record: SavedRecord, path: string }[]} */
    #pending = [];
    #filled = 0;
    /** What could not be put back, and has nothing in its place. @type {Set<string>} */
    losses = new Set();

    /** @param {SavedRecord[]} records @param {Record<string, string>} privateKeys */
    constructor(records, privateKeys) {
        this.#records = records;
        this.#privateKeys = privateKeys;
    }

    /**
     * Gives a script, an entity or the app its fields. The objects in them wait for `fillSome`.
     * @param {any} holder @param {number} at
     */
    assign(holder, at) {
        const record = this.#records[at], path = record.type;
        for (const [name, saved] of Object.entries(record.engine ?? {})) {
            const symbol = { scene: SCENE, given: GIVEN }[name], [kind, key] = name.split('.');
            if (symbol) holder[symbol] ??= this.#decode(saved, undefined, path);
            const memory = COMPONENT_MEMORY.includes(key) && componentOf(holder, kind)?.[INNER];
            if (memory) memory[key] = this.#decode(saved, memory[key], path);
        }
        this.#assignMembers(holder, record, path);
    }

    /** Returns whether any objects are left. @param {number} count */
    fillSome(count) {
        for (; count > 0 && this.#filled < this.#pending.length; count--) {
            const { object, record, path } = this.#pending[this.#filled++];
            this.#fill(object, record, path);
        }
        return this.#filled < this.#pending.length;
    }

    /** @param {Saved} saved @param {any} current What is in its place now. @param {string} path @returns {any} */
    #decode(saved, current, path) {
        if (typeof saved !== 'object' || saved === null) return saved;
        const entity = () => natives.entityOf(saved.entity);
        switch (saved.$) {
            case 'undefined': return undefined;
            case 'number': return Number(saved.text);
            case 'bigint': return BigInt(saved.text);
            case 'app': return app;
            case 'player': return need('devices/players.mjs').everyone[Number(saved.text)];
            case 'hud': return need('hud/hud.mjs').hud;
            case 'widget': return need('hud/hud.mjs').hud.widget(String(saved.id));
            case 'asset': return savedAssets().readReference(/** @type {any} */ (saved), current);
            case 'entity': return entity();
            case 'script': return entity().script?.get(String(saved.name)) ?? null;
            case 'component': return componentOf(entity(), saved.kind) ?? null;
            case 'attribute': return this.#decode(saved.value, current, path);
            case 'object': return this.#reach(saved.at, current, path);
            default: return this.#keep(current, `${path} held ${saved.what}`);
        }
    }

    /** @param {unknown} current @param {string} loss */
    #keep(current, loss) {
        if (current === undefined || current === null) this.losses.add(loss);
        return current;
    }

    /** @param {number} at @param {any} current @param {string} path */
    #reach(at, current, path) {
        if (this.#made.has(at)) return this.#made.get(at);
        const record = this.#records[at];
        const reusable = typeof current === 'object' && current !== null && !this.#claimed.has(current) &&
            typeNameOf(current)?.type === record.type &&
            (isTypedArray(current) ? current.length === record.items?.length : !Object.isFrozen(current));
        const object = reusable ? current : create(record);
        if (!object) return this.#keep(current, `${path} held a ${record.type}, which no file has at its top level`);
        this.#made.set(at, object);
        this.#claimed.add(object);
        this.#pending.push({ object, record, path });
        return object;
    }

    /** @param {any} object @param {SavedRecord} record @param {string} path */
    #fill(object, record, path) {
        const items = record.items ?? [];
        if (Array.isArray(object) || isTypedArray(object)) {
            items.forEach((item, i) => object[i] = this.#decode(item, object[i], path));
            if (Array.isArray(object)) object.length = items.length;
        } else if (object instanceof Map) {
            const before = new Map(object);
            object.clear();
            for (let i = 0; i < items.length; i += 2) {
                const key = this.#decode(items[i], undefined, path);
                Map.prototype.set.call(object, key, this.#decode(items[i + 1], before.get(key), path));
            }
        } else if (object instanceof Set) {
            const before = [...object];
            object.clear();
            items.forEach((item, i) => Set.prototype.add.call(object, this.#decode(item, before[i], path)));
        } else if (object instanceof Date) {
            object.setTime(this.#decode(items[0], undefined, path));
        } else if (record.file === undefined) {
            // An instance of a class keeps the fields that the class has gained. A plain object may be a dictionary.
            for (const key of Object.keys(object)) {
                const isData = 'value' in /** @type {object} */ (Object.getOwnPropertyDescriptor(object, key));
                if (isData && !Object.hasOwn(record.fields ?? {}, key) && typeof object[key] !== 'function') {
                    Reflect.deleteProperty(object, key);
                }
            }
        }
        this.#assignMembers(object, record, record.file === undefined ? path : record.type);
    }

    /** @param {any} object @param {SavedRecord} record @param {string} path */
    #assignMembers(object, record, path) {
        /** @param {PropertyKey} key @param {string} name @param {Saved} saved */
        const assign = (key, name, saved) => {
            const current = ownValue(object, key), tag = typeof saved === 'object' ? saved?.$ : undefined;
            if (tag === 'attribute' && Object.hasOwn(object[SCENE] ?? {}, name)) {
                put(object, key, object[SCENE][name]);
            } else {
                const value = this.#decode(saved, current, tag && !path.includes('.') ? `${path}.${name}` : path);
                if (tag !== 'lost' || value !== current) put(object, key, value);
            }
        };
        for (const [name, saved] of Object.entries(record.fields ?? {})) assign(name, name, saved);
        if (!record.privates) return;
        const keys = privateKeysOf(object);
        for (const [name, saved] of Object.entries(record.privates)) {
            const key = keys.get(name) ?? ownValue(globalThis, this.#privateKeys[record.type + name]);
            if (typeof key === 'symbol') assign(key, name, saved);
        }
    }
}
