// Stand-ins for what PlayCanvas has and Rondo lacks. lacking.cpp lists the names.
import { natives } from './natives.mjs';

/** @type {Map<string, Function>} */
const standIns = new Map();

/** Something that can be imported, stored and passed on, and throws once it is used. @param {string} name */
export function standIn(name) {
    const known = standIns.get(name);
    if (known) return known;
    const refuse = () => natives.lacks(name);
    const made = new Proxy(function () {}, {
        apply: refuse,
        construct: refuse,
        set: refuse,
        get(target, key) {
            if (key === 'name') return name;
            // So a class may extend it, and nothing is an instance of it.
            if (key === 'prototype') return target.prototype;
            if (key === Symbol.hasInstance || key === 'then') return undefined;
            return typeof key === 'symbol' ? refuse() : natives.lacks(`${name}.${key}`);
        },
    });
    standIns.set(name, made);
    return made;
}

natives.standIn = standIn;
