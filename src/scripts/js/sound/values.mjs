// Checks what scripts give, and says where it is kept.
import { checkNumber, Columns } from '../appearance/columns.mjs';
import { Asset, assetsInUse } from '../assets/api.mjs';
import { natives } from '../natives.mjs';

const columns = natives.soundIds().map((id) => new Columns(id));
export const sounds = columns[0], listeners = columns[1], music = columns[2];

/** @param {number} least @param {number} most */
const between = (least, most) => (/** @type {string} */ what, /** @type {unknown} */ value) =>
    Math.min(Math.max(checkNumber(what, value), least), most);

export const toShare = between(0, 1), toGain = between(0, 16), toPitch = between(0.01, 10), toPan = between(-1, 1),
    toAmount = between(0, 1e9);

/** @param {string} _what @param {unknown} value */
export const toFlag = (_what, value) => Boolean(value);

/** @param {string} what @param {unknown} value */
export function toName(what, value) {
    if (typeof value === 'string' && value !== '') return value.toWellFormed();
    throw new TypeError(`${what} must be a name, but it is ${value === '' ? 'empty' : typeof value}`);
}

/**
 * How the world refers to a sound: by its name in the game file, or else by its path.
 * @param {string} what @param {unknown} value Either of those, an Asset, or the id of one.
 */
export function toSoundName(what, value) {
    if (typeof value === 'string') return toName(what, value);
    const assets = value instanceof Asset || typeof value === 'number' ? assetsInUse() : undefined;
    if (!assets) throw new TypeError(`${what} must be a sound's name, its path or an Asset, but it is ${typeof value}`);
    const asset = assets.toAsset(value, what, ['audio']);
    return assets.named.get(asset.name) === asset ? asset.name : asset.path;
}

/**
 * Refuses an option that is not among the defaults, and fills those in.
 * @template {Record<string, any>} T
 * @param {string} what @param {any} options @param {T} defaults @returns {T}
 */
export function readOptions(what, options, defaults) {
    if (options === undefined) return defaults;
    if (typeof options !== 'object') throw new TypeError(`${what} takes an object of options, such as { volume: 0.5 }`);
    const all = /** @type {any} */ ({ ...defaults });
    for (const key in options) {
        if (!Object.hasOwn(defaults, key)) {
            throw new TypeError(`${what} has no option '${key}'; ${natives.suggest(key, Object.keys(defaults))}`);
        }
        all[key] = options[key] ?? defaults[key];
    }
    return all;
}
