// Makes the older versions of a class behave as its newest does.
import { natives } from '../natives.mjs';
import { lazyFields } from './fields.mjs';

/** By the newest version of a class. @type {Map<any, any[]>} */
const olderVersions = new Map();
/** By each older prototype. @type {Map<object, object>} */
const newestPrototypes = new Map();

/** @param {object} prototype */
export const newest = (prototype) => newestPrototypes.get(prototype) ?? prototype;

/** `instanceof`, for which every version of a class is the same class. @this {Function} @param {any} value */
function hasInstance(value) {
    if (Object(value) !== value) return false;
    const wanted = newest(this.prototype);
    for (let link = Object.getPrototypeOf(value); link; link = Object.getPrototypeOf(link)) {
        if (newest(link) === wanted) return true;
    }
    return false;
}

/** @param {object} object @returns {Map<PropertyKey, any>} The descriptors of its own properties. */
export function membersOf(object) {
    return new Map(natives.ownKeys(object).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)]));
}

/** What is frozen, and a class's `prototype`, stay. @param {object} target @param {Map<PropertyKey, any>} members */
function replaceMembers(target, members) {
    for (const key of natives.ownKeys(target)) Reflect.deleteProperty(target, key);
    for (const [key, descriptor] of members) Reflect.defineProperty(target, key, descriptor);
}

/**
 * @param {any} old @param {any} fresh
 * @param {Map<unknown, Function>} successors Gets the new version of each method.
 */
export function patchClass(old, fresh, successors) {
    if ([Function.prototype[Symbol.hasInstance], hasInstance].includes(fresh[Symbol.hasInstance])) {
        Reflect.defineProperty(fresh, Symbol.hasInstance, { value: hasInstance, configurable: true });
    }
    const statics = membersOf(fresh);
    const members = new Map([...lazyFields(fresh.prototype), ...membersOf(fresh.prototype)]);
    for (const [before, now] of [[membersOf(old), statics], [membersOf(old.prototype), members]]) {
        for (const [key, { value }] of before) {
            const method = key === 'constructor' ? undefined : now.get(key)?.value;
            if (typeof value === 'function' && typeof method === 'function') successors.set(value, method);
        }
    }

    const versions = [...olderVersions.get(old) ?? [], old];
    olderVersions.delete(old);
    olderVersions.set(fresh, versions);
    for (const version of versions) {
        replaceMembers(version, statics);
        replaceMembers(version.prototype, members);
        Reflect.setPrototypeOf(version.prototype, Object.getPrototypeOf(fresh.prototype));
        newestPrototypes.set(version.prototype, fresh.prototype);
    }
}
