// What each of the game's files did when it last ran, so that a reload can replace it.
import { natives } from './natives.mjs';

/** @import { Possession } from './ownership.mjs' */
/**
 * @typedef {object} Run
 * @property {Map<Function, string>} classes Those at its top level, each with the name that it is written under.
 * @property {Possession[]} possessions The timers and listeners that its top level added.
 */

/** By file. @type {Map<string, Run>} */
export const runs = new Map();
/** @type {Run | undefined} */
let latest;

/** The engine's own functions are in modules whose names start with a slash. @param {any} callback */
export const isEngineCode = (callback) => String(callback.fileName).startsWith('/');

/** For a timer or a listener that no script has added. @param {Possession} possession */
export function noteOwnerless(possession) {
    if (natives.isLoadingFile() && !isEngineCode(possession.callback)) latest?.possessions.push(possession);
}

// The module loader puts calls of these into every file.
Object.defineProperty(globalThis, '$rondo_reload', {
    value: Object.freeze({
        /** @param {string} file */
        begin(file) {
            runs.set(file, latest = { classes: new Map(), possessions: [] });
        },
        /** @param {Function} type @param {string} file @param {string} name */
        declare(type, file, name) {
            runs.get(file)?.classes.set(type, name);
        },
    }),
});

/** What C++ calls to reload, by name. reload/index.mjs fills it. @type {Record<string, Function>} */
export const reloadSteps = {};

/** A game that never reloads does not load the code for it. @param {string} step @param {unknown[]} args */
export function reloading(step, ...args) {
    if (!reloadSteps[step]) natives.load('reload/index.mjs');
    return reloadSteps[step](...args);
}
