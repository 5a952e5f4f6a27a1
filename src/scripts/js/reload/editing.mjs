// An inspector's edit to one of a script's fields.
import { natives } from '../natives.mjs';

/** @import { Script } from '../script.mjs' */

/** @param {string} code @param {string} message @returns {never} */
const refuse = (code, message, hint = '') => /** @type {never} */ (natives.refuseFile(code, message, hint, ''));

/** The key that the inspector shows under this name, which may be that of a `#private` field. */
function findKey(/** @type {any} */ owner, /** @type {string} */ name) {
    if (typeof owner !== 'object' || owner === null || owner instanceof natives.EntityBase) {
        refuse('edit.bad-path', `there is no '${name}' in what is not an object of the script's own`);
    }
    const keys = [...natives.ownKeys(owner), ...Object.keys(owner.__attributes ?? {})];
    const nameOf = (/** @type {PropertyKey} */ key) => typeof key === 'symbol' ? key.description ?? '' : String(key);
    const shown = keys.filter((key) => typeof key !== 'symbol' || nameOf(key).startsWith('#'))
        .filter((key) => !(owner instanceof natives.ScriptBase && ['app', 'entity'].includes(nameOf(key))));
    return shown.find((key) => nameOf(key) === name) ??
        refuse('edit.bad-path', `there is no '${name}'`, natives.suggest(name, shown.slice(0, 1000).map(nameOf)));
}

/** @param {any} owner @param {PropertyKey} key @param {any} value */
function assign(owner, key, value) {
    const old = owner[key];
    if (typeof old === 'object' && old !== null && typeof value === 'object' && value !== null) {
        // Scripts may be holding on to a vector, so it is changed in place. One such as `Vec3.UP` cannot be.
        const target = Object.isFrozen(old) && old.clone ? old.clone() : old;
        const names = Array.isArray(value) && !Array.isArray(old) ? Object.keys(old) : Object.keys(value);
        Object.values(value).forEach((part, i) => assign(target, findKey(target, names[i] ?? String(i)), part));
        owner[key] = target;
    } else if (typeof old === typeof value && ['number', 'boolean', 'string'].includes(typeof value)) {
        owner[key] = value;
    } else {
        const kind = old === null || old === undefined ? 'nothing' : `a value of type ${typeof old}`;
        refuse('edit.bad-value', `it holds ${kind}, and cannot become ${JSON.stringify(value).slice(0, 40)}`);
    }
}

/** @param {Script} script @param {string[]} path @param {unknown} value */
export function editField(script, path, value) {
    natives.callAs(script, () => {
        const owner = path.slice(0, -1).reduce((/** @type {any} */ outer, name) => outer[findKey(outer, name)], script);
        assign(owner, findKey(owner, path[path.length - 1]), value);
    }, undefined);
}
