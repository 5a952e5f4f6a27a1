import { EventHandler } from '../events.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import * as api from './api.mjs';
import { fileNameOf, guessType, pathOf } from './files.mjs';
import { startLoad } from './loads.mjs';

/** @import { Asset } from './asset.mjs' */
/** @import { Query } from '../tags.mjs' */
/** @typedef {(error: string | null, asset: Asset) => void} LoadCallback */

/** Those that have been added, by id. @type {Map<unknown, Asset>} */
export const added = new Map();
/** The game file's `assets`, by name. @type {Map<any, Asset>} */
export const named = new Map();
/** Those that the engine made for a file, or for a mesh or a clip in it. @type {Map<string, Asset>} */
const derived = new Map();

/** Fires an event, and its forms for one id and one URL. @param {string} event @param {Asset} asset */
export function announce(event, asset) {
    registry.fire(event, asset);
    registry.fire(`${event}:${asset.id}`, asset);
    if (asset.file) registry.fire(`${event}:url:${asset.file.url}`, asset);
}

/** Adds an asset with no event. @param {Asset} asset */
export function enrol(asset) {
    added.set(asset.id, asset);
    asset[INNER].registry = registry;
    return asset;
}

/** `app.assets`. */
export class AssetRegistry extends EventHandler {
    /** Goes before the URL of each asset that scripts make. @type {string | null} */
    prefix = null;

    /** @param {Asset} asset */
    add(asset) {
        if (!(asset instanceof api.Asset)) throw new TypeError('app.assets.add takes an Asset');
        if (added.get(asset.id) === asset) return;
        announce('add', enrol(asset));
        if (asset.preload) this.load(asset);
    }

    /** @param {Asset} asset */
    remove(asset) {
        if (added.get(asset?.id) !== asset) return false;
        added.delete(asset.id);
        asset.fire('remove', asset);
        announce('remove', asset);
        asset[INNER].registry = null;
        return true;
    }

    /** @param {number | string} id */
    get(id) {
        return added.get(Number(id));
    }

    /** @param {string} url */
    getByUrl(url) {
        const path = pathOf(String(url));
        return this.list()
            .find(({ file, [INNER]: { part } }) => part === undefined && file && pathOf(file.url) === path);
    }

    /** @param {{ preload?: boolean }} [filters] */
    list({ preload } = {}) {
        return [...added.values()].filter((asset) => preload === undefined || asset.preload === preload);
    }

    /** @param {(asset: Asset) => unknown} test */
    filter(test) {
        return this.list().filter((asset) => test(asset));
    }

    /** @param {string} name @param {string} [type] */
    find(name, type) {
        return this.findAll(name, type)[0] ?? null;
    }

    /** @param {string} name @param {string} [type] */
    findAll(name, type) {
        return this.filter((asset) => asset.name === name && (!type || asset.type === type));
    }

    /** @param {Query} query */
    findByTag(...query) {
        return this.filter((asset) => asset[INNER].tags?.has(...query));
    }

    /**
     * It loads, or fails, at the start of the next tick.
     * @param {Asset} asset @param {{ force?: boolean }} [options]
     */
    load(asset, { force = false } = {}) {
        this.add(asset = toAsset(asset, 'what app.assets.load is given'));
        if (asset.loading || (asset.loaded && !force)) return;
        startLoad(asset);
        this.fire('load:start', asset);
        this.fire(`load:${asset.id}:start`, asset);
    }

    /** @param {string} url @param {string} type @param {LoadCallback} [callback] */
    loadFromUrl(url, type, callback) {
        this.loadFromUrlAndFilename(url, null, type, callback);
    }

    /** @param {string} url @param {string | null} filename @param {string} type @param {LoadCallback} [callback] */
    loadFromUrlAndFilename(url, filename, type, callback) {
        const name = fileNameOf(String(filename ?? url)), known = this.getByUrl(url);
        const asset = known?.type === type ? known : new api.Asset(name, type, { url, filename: name });
        if (asset.loaded) return callback?.(null, asset);
        const end = (/** @type {string | null} */ error) => {
            for (const handle of handles) handle.off();
            callback?.(error, asset);
        };
        const handles = [asset.once('load', () => end(null)), asset.once('error', end)];
        this.load(asset);
    }
}

export const registry = new AssetRegistry();

/** Takes an asset, its id, or a name from the game file. @param {any} value @returns {Asset | null} */
export function findAsset(value) {
    if (value instanceof api.Asset) return value;
    return named.get(value) ?? (typeof value === 'number' ? added.get(value) : undefined) ?? null;
}

/** @param {unknown} value @param {string} what @param {string[]} [types] */
export function toAsset(value, what, types) {
    const asset = findAsset(value);
    if (!asset) throw new TypeError(`${what} must be an Asset or the id of one, but it is ${typeof value}`);
    if (types && !types.includes(asset.type)) {
        throw new TypeError(`${what} must be an asset of type '${types[0]}', but '${asset.name}' is '${asset.type}'`);
    }
    return asset;
}

/** @param {string} name @param {string} type @param {string} url */
function give(name, type, url) {
    const asset = enrol(new api.Asset(name, type, { url }));
    Object.assign(asset[INNER], { state: 'given', exact: true });
    return asset;
}

/**
 * The asset for a path that the world holds, or for one of that file's meshes or clips.
 * @param {string} type @param {string} path @param {number} [part] @returns {Asset}
 */
export function assetAt(type, path, part) {
    const key = `${type} ${part} ${path}`;
    let asset = derived.get(key);
    if (part === undefined) asset = registry.filter((each) => each.type === type && each.path === path)[0] ?? asset;
    if (asset?.registry) return asset;
    asset = give(part === undefined ? fileNameOf(path) : `${fileNameOf(path)}/${type}/${part}`, type, path);
    asset[INNER].part = part;
    derived.set(key, asset);
    return asset;
}

export function addGameAssets() {
    const listed = natives.assets();
    for (let i = 0; i < listed.length; i += 2) {
        const name = listed[i], path = listed[i + 1];
        named.set(name, Object.assign(give(name, guessType(path), path), { preload: true }));
    }
}
