// The functions that listeners, timers and fields hold across a reload. A method is exchanged for its new version.
// Anything else keeps its old code, and is counted for a warning.
import { app } from '../app.mjs';
import { isEngineCode } from '../declarations.mjs';
import { natives } from '../natives.mjs';
import { LISTENERS, OWNED } from '../symbols.mjs';
import { timers } from '../timers.mjs';

/** @import { EventHandler } from '../events.mjs' */
/** @import { Script } from '../script.mjs' */

const GENERATORS = [function* () {}, async function* () {}].map((sample) => Object.getPrototypeOf(sample).prototype);

/**
 * A module's name is its file's, with a version after two slashes.
 * @param {any} callback @returns {string | undefined}
 */
export const fileOf = (callback) => callback.fileName?.split('//')[0];

/** @param {EventHandler} handler */
const listenersOf = (handler) => [...handler[LISTENERS]?.values() ?? []].flatMap(({ handles }) => handles);

export class Callbacks {
    /** The new version of each method. @type {Map<unknown, Function>} */
    successors = new Map();
    /** What keeps old code, by file. @type {Map<string, Set<unknown>>} */
    #kept = new Map();
    #files;
    /** Each listener and timer, with the script that it is for. @type {Map<any, Script | undefined>} */
    #holders = new Map();

    /** Looks at what there is before the new code runs. @param {Set<string>} files Those that are reloaded. */
    constructor(files) {
        this.#files = files;
        for (const holder of [...timers.queue, ...listenersOf(app)]) this.#holders.set(holder, undefined);
        for (const script of natives.allScripts()) {
            const holders = [...listenersOf(script.entity), ...listenersOf(script), ...script[OWNED]?.keys() ?? []];
            for (const holder of holders) this.#holders.set(holder, script);
        }
    }

    /** Leaves out a timer or a listener that has been removed. @param {unknown} holder */
    forget(holder) {
        this.#holders.delete(holder);
    }

    updateListenersAndTimers() {
        for (const [holder, script] of this.#holders) {
            if (holder.removed) continue;
            const { callback } = holder;
            if (this.successors.has(callback)) holder.callback = this.successors.get(callback);
            // A wait's callback is the engine's, and what it resumes is a suspended function of the script's.
            else this.#count(holder, isEngineCode(callback) ? undefined : fileOf(callback), script);
        }
    }

    /** @param {Script} script @param {Map<PropertyKey, PropertyDescriptor>} fields */
    updateFields(script, fields) {
        for (const [key, { value }] of fields) {
            if (typeof value === 'function') {
                const isClass = Object.getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
                if (this.successors.has(value)) Reflect.set(script, key, this.successors.get(value));
                else if (!isClass && !isEngineCode(value)) this.#count(value, fileOf(value), script);
            } else if (typeof value === 'object' && GENERATORS.includes(grandparentOf(value))) {
                this.#count(value, undefined, script);
            }
        }
    }

    warn() {
        for (const [file, { size }] of this.#kept) {
            const message = size === 1 ? 'a closure or a suspended function keeps its old code'
                : `${size} closures or suspended functions keep their old code`;
            const hint = 'the methods that they call are the new ones, so keep the logic in methods';
            natives.warnOfFile('scripts.old-closures', message, hint, file);
        }
    }

    /**
     * @param {unknown} thing @param {string | undefined} file Where it is written, if that is known.
     * @param {Script} [script]
     */
    #count(thing, file, script) {
        file ??= script && fileOf(script.constructor);
        if (file && this.#files.has(file)) this.#kept.set(file, (this.#kept.get(file) ?? new Set()).add(thing));
    }
}

/** @param {object | null} object */
function grandparentOf(object) {
    const parent = object && Object.getPrototypeOf(object);
    return parent && Object.getPrototypeOf(parent);
}
