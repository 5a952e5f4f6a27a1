// From scripts' fields to records. It calls none of the game's getters.
import { app } from '../app.mjs';
import { assetsInUse } from '../assets/api.mjs';
import { offers } from '../late.mjs';
import { natives } from '../natives.mjs';
import { GIVEN, INNER, PARTS, SCENE } from '../symbols.mjs';
import { COMPONENT_MEMORY, isTypedArray, ownValue, privateKeysOf, savedAssets, typeNameOf } from './records.mjs';

/** @import { Saved, SavedRecord } from './records.mjs' */

const PROXY = natives.kindOf(new Proxy({}, {}));

/** @param {string} what @returns {Saved} */
const lost = (what) => ({ $: 'lost', what });

/** How the engine's own objects are known. @param {any} value @returns {Saved | undefined} */
function referenceTo(value) {
    if (value === app) return { $: 'app' };
    const player = offers['devices/players.mjs']?.everyone.indexOf(value);
    if (player >= 0) return { $: 'player', text: String(player) };
    if (value === offers['hud/hud.mjs']?.hud) return { $: 'hud' };
    const entity = natives.handleOf(value);
    if (entity !== undefined) return { $: 'entity', entity };
    if (natives.kindOf(value) === PROXY) return undefined;
    if (offers['hud/hud.mjs']?.Widget.prototype === Object.getPrototypeOf(value)) return { $: 'widget', id: value.id };

    const owner = ownValue(value, 'entity'), handle = natives.handleOf(owner);
    if (handle === undefined) {
        const asset = assetsInUse() && savedAssets().writeReference(value);
        return asset && { $: 'asset', ...asset };
    }
    const script = natives.scriptNameOf(value);
    if (script !== undefined) return { $: 'script', entity: handle, name: script };
    if (value instanceof natives.ScriptBase) return null; // it was destroyed
    const kind = value instanceof natives.ScriptComponentBase
        ? 'script'
        : Object.keys(owner[PARTS] ?? {}).find((name) => owner[PARTS][name] === value);
    return kind === undefined ? undefined : { $: 'component', entity: handle, kind };
}

export class Writer {
    /** @type {Map<object, number>} */
    #places = new Map();
    #count = 0;
    /** Each makes the next record. @type {(() => SavedRecord)[]} */
    #pending = [];
    /** The global that holds the key of each class's `#private` field. @type {Record<string, string>} */
    privateKeys = {};
    /** @type {Map<unknown, string>} */
    #globals = new Map(Object.getOwnPropertyNames(globalThis).map((name) => [ownValue(globalThis, name), name]));

    /**
     * The JSON of the record of a script, an entity or the app, then those of the new objects that it leads to.
     * @param {any} holder
     */
    write(holder) {
        this.#count++;
        this.#pending = [() => this.#holderRecord(holder)];
        const records = [];
        for (const make of this.#pending) records.push(make());
        return JSON.stringify(records);
    }

    /** @param {any} value @returns {Saved} */
    #encode(value) {
        switch (typeof value) {
            case 'boolean': return value;
            case 'string': return value.toWellFormed();
            case 'undefined': return { $: 'undefined' };
            case 'bigint': return { $: 'bigint', text: String(value) };
            case 'number':
                if (Object.is(value, -0)) return { $: 'number', text: '-0' };
                return Number.isFinite(value) ? value : { $: 'number', text: String(value) };
            case 'object': return value && this.#encodeObject(value);
            default: return lost(`a ${typeof value}`);
        }
    }

    /** @param {object} object @returns {Saved} */
    #encodeObject(object) {
        if (!this.#places.has(object)) {
            const reference = referenceTo(object);
            if (reference !== undefined) return reference;
            const name = typeNameOf(object);
            if (!name) return lost('an object that is not plain data');
            this.#places.set(object, this.#count++);
            this.#pending.push(() => ({ ...name, ...this.#contents(object, name.type) }));
        }
        return { $: 'object', at: this.#places.get(object) };
    }

    /** @param {any} object @param {string} type */
    #contents(object, type) {
        /** @param {Iterable<unknown>} items */
        const listed = (items) => ({ items: Array.from(items, (item) => this.#encode(item)) });
        if (isTypedArray(object)) return listed(object);
        if (Array.isArray(object)) return listed(Array.from({ length: object.length }, (_, i) => ownValue(object, i)));
        const members = this.#members(object, type);
        if (object instanceof Map) return { ...members, ...listed([...Map.prototype.entries.call(object)].flat()) };
        if (object instanceof Set) return { ...members, ...listed(Set.prototype.values.call(object)) };
        return object instanceof Date ? { ...members, ...listed([Date.prototype.getTime.call(object)]) } : members;
    }

    /** @param {object} object @param {string} type @param {string[]} [skipped] */
    #members(object, type, skipped = []) {
        /** @type {Record<string, Saved>} */
        const fields = Object.create(null), privates = Object.create(null);
        for (const key of Object.keys(object)) {
            const property = Object.getOwnPropertyDescriptor(object, key);
            if (property && 'value' in property && !skipped.includes(key)) {
                fields[key.toWellFormed()] = this.#encode(property.value);
            }
        }
        const keys = privateKeysOf(object);
        for (const [name, key] of keys) {
            privates[name] = this.#encode(ownValue(object, key));
            this.privateKeys[type + name] = this.#globals.get(key) ?? '';
        }
        return keys.size > 0 ? { fields, privates } : { fields };
    }

    /** @param {any} holder @returns {SavedRecord} */
    #holderRecord(holder) {
        const isScript = holder instanceof natives.ScriptBase;
        const type = holder.constructor.name;
        const record = { type, ...this.#members(holder, type, isScript ? ['app', 'entity'] : []) };

        // An attribute that play has left alone takes whatever the game file says when the game is resumed.
        for (const [name, value] of Object.entries(holder[SCENE] ?? {})) {
            if (typeof value !== 'object' && Object.hasOwn(record.fields, name) && ownValue(holder, name) === value) {
                record.fields[name] = { $: 'attribute', value: record.fields[name] };
            }
        }

        /** @type {Record<string, Saved>} */
        const engine = {};
        if (holder[SCENE]) engine.scene = this.#encode(holder[SCENE]);
        if (holder[GIVEN]) engine.given = this.#encode(holder[GIVEN]);
        for (const [kind, part] of Object.entries(holder[PARTS] ?? {})) {
            for (const key of COMPONENT_MEMORY) {
                if (part?.[INNER]?.[key] !== undefined) engine[`${kind}.${key}`] = this.#encode(part[INNER][key]);
            }
        }
        return Object.keys(engine).length > 0 ? { ...record, engine } : record;
    }
}
