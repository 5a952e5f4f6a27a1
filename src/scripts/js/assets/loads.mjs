// Loads under way. Each ends at the start of the next tick, which waits for its file, so timing changes nothing.
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { Chore } from '../timers.mjs';
import { open } from './asset.mjs';
import { whyUnloadable } from './resources.mjs';
import { announce, registry } from './registry.mjs';

/** @import { Asset } from './asset.mjs' */
/** @typedef {{ tick: number, atTopLevel: boolean }} Load When it began, and whether a file's top level began it. */

/** In the order in which they began. @type {Map<Asset, Load>} */
const loads = new Map();

const chore = new Chore(() => void finishLoads((_asset, { tick }) => tick < natives.now()));

/** @param {Asset} asset */
export function startLoad(asset) {
    asset[INNER].state = 'loading';
    loads.delete(asset);
    loads.set(asset, { tick: natives.now(), atTopLevel: natives.isLoadingFile() });
    if (asset.file && asset.type !== 'audio' && !whyUnloadable(asset)) natives.prefetch(asset.path);
    chore.request();
}

/** @param {Asset} asset */
function finish(asset) {
    const error = open(asset);
    if (error === undefined) {
        announce('load', asset);
        asset.fire('load', asset);
        return;
    }
    const events = ['error', `error:${asset.id}`];
    if (!asset.hasEvent('error') && !events.some((event) => registry.hasEvent(event))) natives.warnOfLoad(error);
    for (const event of events) registry.fire(event, error, asset);
    asset.fire('error', error, asset);
}

/** Returns whether any was due. @param {(asset: Asset, load: Load) => boolean} isDue */
export function finishLoads(isDue) {
    const due = [...loads].filter(([asset, load]) => isDue(asset, load));
    try {
        for (const [asset, load] of due) {
            if (loads.get(asset) !== load) continue;
            loads.delete(asset);
            if (asset.loading) finish(asset);
        }
    } finally {
        if (loads.size > 0) chore.request();
    }
    return due.length > 0;
}

/** For a module that awaits its assets, or that is being reloaded: there is no tick to wait for. */
export const finishTopLevelLoads = () => finishLoads((_asset, load) => load.atTopLevel);
