// A script's timers and listeners end with it. One belongs to the script that was running when it was made.
import { OWNED } from './symbols.mjs';

/** @import { Script } from './script.mjs' */
/** @typedef {{ callback: Function, off(): void }} Possession */

/** The source of each script class that has had an instance, once it is needed. @type {Map<Function, string>} */
const sources = new Map();

/** @param {Function} type */
export function noteClass(type) {
    if (!sources.has(type)) sources.set(type, '');
}

/** @param {Function} type */
function sourceOf(type) {
    if (sources.get(type)) return /** @type {string} */ (sources.get(type));
    const parts = [];
    for (let prototype = type.prototype; prototype; prototype = Object.getPrototypeOf(prototype)) {
        for (const { value } of Object.values(Object.getOwnPropertyDescriptors(prototype))) {
            if (typeof value === 'function') parts.push(Function.prototype.toString.call(value));
        }
    }
    const source = parts.join('\n');
    sources.set(type, source);
    return source;
}

/**
 * A bullet that calls a method of its target must not take the target's timers with it. Who is running does not tell
 * the two apart, but where the callback was written does.
 * @param {string} text The callback's source. @param {Script} script
 */
function writtenInAnotherClass(text, script) {
    if (sourceOf(script.constructor).includes(text)) return false;
    for (const type of sources.keys()) {
        if (sourceOf(type).includes(text)) return true;
    }
    return false;
}

/**
 * @param {Script | undefined} script @param {Possession} possession
 * @param {boolean} certain Whether it named the script, and was not just made while that was running.
 */
export function own(script, possession, certain) {
    if (script) (script[OWNED] ??= new Map()).set(possession, certain);
}

/** @param {Script | undefined} script @param {Possession} possession */
export function disown(script, possession) {
    script?.[OWNED]?.delete(possession);
}

/** @param {Script} script */
export function endPossessions(script) {
    const owned = script[OWNED] ?? [];
    script[OWNED] = undefined;
    /** A script that builds a level may hold thousands of closures of one text. @type {Map<string, boolean>} */
    const verdicts = new Map();
    /** @param {Function} callback */
    const isAnothers = (callback) => {
        const text = Function.prototype.toString.call(callback);
        if (!verdicts.has(text)) verdicts.set(text, writtenInAnotherClass(text, script));
        return verdicts.get(text);
    };
    for (const [possession, certain] of owned) {
        if (certain || !isAnothers(possession.callback)) possession.off();
    }
}
