// Properties that live in the world's built-in components, so that they are drawn and fingerprinted.
import { Color } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';

/** @import { Entity } from '../entity.mjs' */

/** One of the world's built-in components. */
export class Columns {
    /** @type {string[] | undefined} */
    #names;

    /** @param {number} id */
    constructor(id) {
        this.id = id;
    }

    /** @param {Entity} entity */
    has(entity) {
        return natives.hasComponent(entity, this.id);
    }

    /** @param {Entity} entity */
    remove(entity) {
        natives.setComponent(entity, this.id, false);
    }

    /**
     * Like `set`, but gives the entity the component if need be.
     * @param {Entity} entity @param {string} field @param {unknown} value
     */
    put(entity, field, value) {
        if (!this.has(entity)) natives.setComponent(entity, this.id, true);
        this.set(entity, field, value);
    }

    /** Undefined if the entity lacks the component. @param {Entity} entity @param {string} field @returns {any} */
    get(entity, field) {
        return natives.getField(entity, this.id, (this.#names ??= natives.fieldNames(this.id)).indexOf(field));
    }

    /** @param {Entity} entity @param {string} field @param {unknown} value */
    set(entity, field, value) {
        natives.setField(entity, this.id, (this.#names ??= natives.fieldNames(this.id)).indexOf(field), value);
    }

    /**
     * The world keeps single precision. This gives the number that was written, if it is known, or else a short one.
     * @param {Entity} entity @param {string} field @param {number} [written]
     * @returns {number}
     */
    number(entity, field, written) {
        const stored = this.get(entity, field);
        if (written !== undefined && (stored === undefined || Math.fround(written) === stored)) return written;
        const short = Number(stored?.toPrecision(7));
        return Math.fround(short) === stored ? short : stored;
    }
}

const all = natives.appearanceIds().map((id) => new Columns(id));
export const primitives = all[0], cameras = all[1], lights = all[2], settings = all[3], surfaces = all[4],
    models = all[5], modelNodes = all[6], repaints = all[7], morphs = all[8], animations = all[9], skies = all[10],
    fogs = all[11], imagings = all[12];

/**
 * It keeps the numbers that were written through it, by field.
 * @typedef {{ entity: Entity, [INNER]: Record<string, any> }} Holder
 */

/** @param {string} what @param {unknown} value @returns {number} */
export function checkNumber(what, value) {
    if (typeof value === 'number' && Number.isFinite(value)) return value;
    const given = typeof value === 'number' ? value : typeof value;
    throw new TypeError(`${what} must be a finite number, but it is ${given}`);
}

/** Takes a Color, or an array of its channels. @param {string} what @param {any} value */
export function toColor(what, value) {
    const color = Array.isArray(value) ? new Color(value) : value;
    if (typeof color?.r !== 'number') throw new TypeError(`${what} must be a Color`);
    return /** @type {Color} */ (color);
}

/** @param {Holder} holder @param {Columns} columns @param {string} field */
export const readNumber = (holder, columns, field) => columns.number(holder.entity, field, holder[INNER][field]);

/** @param {Holder} holder @param {Columns} columns @param {string} field @param {number} value */
export function writeNumber(holder, columns, field, value) {
    columns.set(holder.entity, field, value);
    holder[INNER][field] = value;
}

/**
 * A Color whose channels are in the world, so changing it shows.
 * @param {Holder} holder @param {Columns} columns @param {string} field
 */
export function liveColor(holder, columns, field) {
    /** @type {Color} */
    const color = Object.create(Color.prototype);
    for (const channel of 'rgba') {
        const name = field + channel.toUpperCase();
        Object.defineProperty(color, channel, {
            enumerable: true,
            get: () => readNumber(holder, columns, name),
            set(value) {
                writeNumber(holder, columns, name, checkNumber(`${field}.${channel}`, value));
            },
        });
    }
    return color;
}

/**
 * Gives a class a numeric property for each of `fields`.
 * @param {Function} type @param {Columns} columns @param {Record<string, string>} fields By property.
 */
export function defineNumbers(type, columns, fields) {
    for (const [name, field] of Object.entries(fields)) {
        Object.defineProperty(type.prototype, name, {
            configurable: true,
            get() {
                return readNumber(this, columns, field);
            },
            set(value) {
                writeNumber(this, columns, field, checkNumber(name, value));
            },
        });
    }
}
