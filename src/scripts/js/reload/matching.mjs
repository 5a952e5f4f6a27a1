// Which class of the edited files is the new version of which.
import { runs } from '../declarations.mjs';
import { isScriptClass, settleName } from '../script.mjs';
import { registeredIn } from '../script_registry.mjs';

/** @typedef {{ type: any, file: string, name: string }} Declaration */

/**
 * The classes that a file has written at its top level, or registered.
 * @param {string} file @returns {Declaration[]}
 */
export function declarationsIn(file) {
    const classes = new Map(runs.get(file)?.classes);
    for (const [type, place] of registeredIn) {
        const written = [...runs.values()].some((run) => run.classes.has(type));
        if (place === file && !written) classes.set(type, settleName(type));
    }
    return [...classes].map(([type, name]) => ({ type, file, name }));
}

/**
 * Each gives a key that two versions of a class may share, the surest first.
 * @type {((each: Declaration) => unknown)[]}
 */
const LIKENESSES = [
    ({ file, name }) => `${file}\n${name}`,
    ({ type, file }) => isScriptClass(type) && `${file}\n${settleName(type)}`,
    ({ type, name }) => isScriptClass(type) ? `script ${settleName(type)}` : name, // moved to another file
    ({ type, file }) => isScriptClass(type) && file, // renamed
];

/**
 * Pairs the classes that have one counterpart, and takes them out of the sets.
 * @param {Set<Declaration>} retired @param {Set<Declaration>} fresh
 */
export function matchClasses(retired, fresh) {
    const pairs = [];
    for (const likeness of LIKENESSES) {
        const successors = Map.groupBy(fresh, likeness);
        for (const [key, [old, rival]] of Map.groupBy(retired, likeness)) {
            const candidates = successors.get(key);
            if (!key || rival || candidates?.length !== 1) continue;
            const [next] = candidates;
            if (isScriptClass(old.type) !== isScriptClass(next.type)) continue;
            retired.delete(old);
            fresh.delete(next);
            pairs.push({ old, next });
        }
    }
    return pairs;
}
