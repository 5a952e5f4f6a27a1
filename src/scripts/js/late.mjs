// Parts of the engine that few games use. Each runs when it is first needed, to keep the heap and start-up small.
import { natives } from './natives.mjs';

/** What each part offers, by the path of its module, once that has run. @type {Record<string, any>} */
export const offers = {};

/** @param {string} path */
export function need(path) {
    if (!offers[path]) natives.load(path);
    return offers[path];
}
