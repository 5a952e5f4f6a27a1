// What the simulation knows of each file. The answer for a path never changes, so it is asked for once.
import { natives } from '../natives.mjs';

/** @import { FileOutline } from '../natives.js' */

export const MAX_PATH = 256;

/** @type {Map<string, FileOutline | string>} */
const files = new Map();

/** Waits for the file. A string says why it could not be loaded. @param {string} path */
export function examine(path) {
    if (!files.has(path)) files.set(path, natives.outlineOf(path));
    return /** @type {FileOutline | string} */ (files.get(path));
}

const reported = new Set();

/** The importer's, once for each file. @param {string} path */
export function reportWarnings(path) {
    if (!reported.has(path)) natives.reportWarnings(path);
    reported.add(path);
}

/** @param {string | undefined} path */
export function outlineAt(path) {
    const file = path ? examine(path) : undefined;
    return typeof file === 'object' ? file : undefined;
}

/**
 * The game's folder stands for the site, so "/a.glb" and "./a.glb" are both "a.glb". A dropped file's path follows
 * "blob:". @param {string} url
 */
export const pathOf = (url) => url.toWellFormed().replace(/^(blob:|(\.?\/)+)/, '');

/** @param {string} path */
export const fileNameOf = (path) => path.slice(path.lastIndexOf('/') + 1);

/** As far as its name tells. @param {string} path */
export function guessType(path) {
    if (/\.(png|jpe?g|webp|hdr)$/i.test(path)) return 'texture';
    if (/\.(ogg|wav|mp3|flac|opus)$/i.test(path)) return 'audio';
    if (/\.(ply|splat|baked)$/i.test(path)) return outlineAt(path)?.type ?? 'container';
    return 'container';
}
