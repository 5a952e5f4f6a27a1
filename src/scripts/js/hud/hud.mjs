// `app.hud`. All that it shows is kept by the simulation's screen, and nothing here.
import { offers } from '../late.mjs';
import { Color, Vec2, Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';

/** @typedef {Record<string, any>} Keys */

const COLORS = ['color', 'background', 'borderColor', 'outline'];
/** What these read as until they are given. @type {Keys} */
const DEFAULTS = { text: '', x: 0, y: 0, value: 0, max: 1, visible: true, opacity: 1, enabled: true };

/** @param {number} number @param {number} digits */
const hex = (number, digits) => number.toString(16).padStart(digits, '0');

/** As the natives take it. @param {string} key @param {any} value */
function plain(key, value) {
    if (key === 'text') return value === null || value === undefined ? null : String(value);
    if (typeof value !== 'object' || value === null || value instanceof natives.EntityBase) return value;
    if (value instanceof Color) {
        const bytes = [value.r, value.g, value.b, value.a].map((it) => Math.round(255 * Math.min(Math.max(it, 0), 1)));
        return `#${bytes.map((byte) => hex(byte, 2)).join('')}`;
    }
    if (Array.isArray(value)) return Array.from(value.slice(0, 4), Number);
    return (value.z === undefined ? [value.x, value.y] : [value.x, value.y, value.z]).map(Number);
}

/** Each key and then its value. @param {Keys | undefined} keys */
function flatten(keys = {}) {
    if (typeof keys !== 'object') throw new TypeError(`expected an object of keys, not a ${typeof keys}`);
    const flat = [];
    for (const key in keys) {
        if (keys[key] !== undefined) flat.push(key, plain(key, keys[key]));
    }
    return flat;
}

/** @param {unknown} id */
function checkId(id) {
    if (typeof id !== 'string') throw new TypeError("a widget's or a label's id must be a string");
    return id;
}

/** A widget or a label, by its id. Each of its keys is a property. */
export class Widget {
    /** @param {string} id */
    constructor(id) {
        this.id = id;
        Object.freeze(this); // So that a misspelt key is an error.
    }

    get kind() {
        return natives.hudKind(this.id);
    }

    /** @param {Keys} keys */
    set(keys) {
        natives.hudChange(this.id, ...flatten(keys));
        return this;
    }

    remove() {
        natives.hudRemove(this.id);
    }
}

natives.hudKeys().forEach((key, index) => Object.defineProperty(Widget.prototype, key, {
    get() {
        const value = natives.hudRead(this.id, index);
        if (value === undefined) return DEFAULTS[key];
        if (COLORS.includes(key)) return `#${hex(value, 8).replace(/ff$/, '')}`;
        // A copy, so changing a part of it could only be a mistake.
        return Array.isArray(value) ? Object.freeze(value.length === 2 ? new Vec2(value) : new Vec3(value)) : value;
    },
    set(value) {
        natives.hudChange(this.id, key, plain(key, value));
    },
}));

export class Hud {
    get width() {
        return natives.hudSize()[0];
    }

    get height() {
        return natives.hudSize()[1];
    }

    /** Empty text removes it. @param {string} id @param {any} text @param {Keys} [keys] */
    label(id, text, keys) {
        natives.hudAdd(checkId(id), 'label', 'text', plain('text', text), ...flatten(keys));
        return new Widget(id);
    }

    /** Text that rises and fades. @param {any} text @param {Keys} [keys] */
    popup(text, keys) {
        natives.hudPopup('text', plain('text', text), ...flatten(keys));
    }

    /** It need not exist until it is used. @param {string} id */
    widget(id) {
        return new Widget(checkId(id));
    }

    /** @param {string} id */
    has(id) {
        return natives.hudKind(checkId(id)) !== undefined;
    }

    /** Adds a node as the game file would have it, and any `children`: all of them or none. @param {Keys} node */
    add({ id = this.#unusedId(), kind, children = [], ...keys }) {
        natives.hudAdd(checkId(id), String(kind), ...flatten(keys));
        try {
            for (const child of children) this.add({ ...child, parent: id });
        } catch (error) {
            this.remove(id);
            throw error;
        }
        return new Widget(id);
    }

    /** @param {string} id */
    remove(id) {
        natives.hudRemove(checkId(id));
    }

    #unusedId() {
        let number = 1;
        while (this.has(`#${number}`)) number++;
        return `#${number}`;
    }
}

export const offer = { hud: new Hud(), Widget };
offers['hud/hud.mjs'] = offer;
