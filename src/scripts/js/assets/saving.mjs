// Assets in a saved game. Those that starting the scene again has made are matched with the saved ones, and take their
// ids and states, with no events.
import { offers } from '../late.mjs';
import { INNER, LISTENERS } from '../symbols.mjs';
import * as api from './api.mjs';
import './index.mjs';
import { ids } from './asset.mjs';
import { finishLoads, startLoad } from './loads.mjs';
import { added, assetAt, enrol, named, registry } from './registry.mjs';

/** @import { Asset, State } from './asset.mjs' */
/**
 * @typedef {{ id: number, name: string, type: string, url?: string, part?: number, exact?: boolean, state: State,
 *     tags?: string[], fromGameFile?: boolean }} SavedAsset
 * @typedef {{ lastId: number, prefix: string | null, list: SavedAsset[] }} SavedAssets
 */

/** @param {Asset} asset @returns {SavedAsset} */
function describe(asset) {
    const { id, name, type, file, [INNER]: { part, exact, state, tags } } = asset;
    const fromGameFile = named.get(name) === asset || undefined;
    return { id, name: String(name), type, url: file?.url, part, exact, state, tags: tags?.list(), fromGameFile };
}

/** @param {SavedAsset} asset */
const keyOf = ({ name, type, url, part, fromGameFile }) =>
    JSON.stringify(fromGameFile ? name : [name, type, url, part]);

/** @returns {SavedAssets} */
const writeAssets = () => ({ lastId: ids.last, prefix: registry.prefix, list: registry.list().map(describe) });

/** How a field refers to an asset, or to its resource. @param {any} value */
function writeReference(value) {
    if (value instanceof api.Asset) return describe(value);
    const asset = Object.getOwnPropertyDescriptor(value, INNER)?.value?.asset;
    return asset instanceof api.Asset ? { ...describe(asset), resource: true } : undefined;
}

/** @param {SavedAsset} saved @returns {Asset} */
function make({ name, type, url, part, exact }) {
    return exact && url ? assetAt(type, url, part) : new api.Asset(name, type, url === undefined ? null : { url });
}

/** @param {Asset} asset @param {SavedAsset} saved */
function restore(asset, { id, state, tags }) {
    const inner = asset[INNER];
    asset.id = Number(id);
    if (Array.isArray(tags)) asset.tags.add(tags);
    if (state === 'loading') return startLoad(asset);
    for (const handle of asset[LISTENERS]?.get('load')?.handles ?? []) {
        if (handle._once && state === 'loaded') handle.off(); // it has been called already
    }
    if (state === 'idle') Object.assign(inner, { state, resource: asset.file ? null : inner.resource });
    else if (inner.state !== 'loaded') inner.state = 'given';
}

/** Those that fields hold, and that were never added. @type {Map<number, Asset>} */
const strays = new Map();

/** Those that were made from the save, and have not been matched with one of a script's. @type {Set<Asset>} */
const standIns = new Set();

/**
 * Called before younger scripts start, and `last` after that. An asset that they make takes its stand-in's place.
 * @param {SavedAssets} saved @param {boolean} last
 */
function readAssets({ lastId, prefix, list }, last) {
    const candidates = registry.list().sort((a, b) => Number(standIns.has(a)) - Number(standIns.has(b)));
    const fresh = Map.groupBy(candidates, (asset) => keyOf(describe(asset)));
    const pairs = list.map((saved) => {
        let asset = fresh.get(keyOf(saved))?.shift();
        if (!asset && !saved.fromGameFile) standIns.add(asset = make(saved));
        return { asset, saved };
    });
    for (const asset of added.values()) asset[INNER].registry = null;
    added.clear();
    strays.clear();
    if (last) standIns.clear();
    ids.last = Math.max(Number(lastId) || 0, 0);
    registry.prefix = prefix;
    for (const { asset, saved } of pairs) {
        if (!asset) continue;
        asset.id = Number(saved.id);
        restore(enrol(asset), saved);
    }
    // The game file may have gained some.
    for (const asset of named.values()) if (!asset.registry) enrol(Object.assign(asset, { id: ++ids.last }));
}

/** @param {SavedAsset} saved @param {any} current @returns {Asset} */
function readStray(saved, current) {
    const last = ids.last;
    const isSame = current instanceof api.Asset && !current.registry && keyOf(describe(current)) === keyOf(saved);
    const asset = isSame ? current : make(saved);
    strays.set(saved.id, asset);
    if (asset.registry) return asset;
    ids.last = last;
    restore(asset, saved);
    return asset;
}

/** @param {SavedAsset & { resource?: boolean }} saved @param {unknown} current What is in its place now. */
function readReference(saved, current) {
    // Older saves have only names from the game file.
    const asset = saved.fromGameFile || saved.id === undefined ? named.get(saved.name)
        : added.get(saved.id) ?? strays.get(saved.id) ?? readStray(saved, current);
    return (saved.resource ? asset?.resource : asset) ?? null;
}

/** Loads that were caught up with, which a listener that asks again and again must not keep going. */
const caughtUp = new Set();

/**
 * Ends the loads that had ended when the game was saved, so that their callbacks run again as `initialize` has.
 * Returns whether there were any. @param {SavedAssets} saved
 */
function catchUp({ list }) {
    const ended = new Set(list.filter(({ state }) => state !== 'loading').map(keyOf));
    const due = registry.filter((asset) => asset.loading && ended.has(keyOf(describe(asset))) && !caughtUp.has(asset));
    for (const asset of due) caughtUp.add(asset);
    return finishLoads((asset) => due.includes(asset));
}

export const offer = { writeAssets, writeReference, readAssets, readReference, catchUp };
offers['assets/saving.mjs'] = offer;
