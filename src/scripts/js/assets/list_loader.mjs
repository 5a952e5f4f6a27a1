import { EventHandler } from '../events.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { toAsset } from './registry.mjs';

/** @import { EventHandle } from '../events.mjs' */
/** @import { Asset } from './asset.mjs' */
/** @import { AssetRegistry } from './registry.mjs' */

/** Loads several assets. It fires `progress` for each, and then `load` with them all or `error` with the failures. */
export class AssetListLoader extends EventHandler {
    /** @type {{ assets: Asset[], registry: AssetRegistry, state: string, handles?: EventHandle[] }} */
    [INNER];

    /** @param {Iterable<Asset | number>} list Assets, or their ids. @param {AssetRegistry} registry */
    constructor(list, registry) {
        super();
        if (typeof registry?.load !== 'function') {
            throw new TypeError('AssetListLoader takes a list and the registry: new AssetListLoader(list, app.assets)');
        }
        const assets = Array.from(list, (item) => toAsset(item, 'an item of an AssetListLoader'));
        this[INNER] = { assets: [...new Set(assets)], registry, state: 'idle' };
    }

    /** @param {(error?: string, failed?: Asset[]) => void} [done] @param {unknown} [scope] */
    load(done, scope) {
        const inner = this[INNER], { assets, registry } = inner;
        if (inner.state === 'loading') return;
        inner.state = 'loading';
        const waiting = new Set(assets.filter((asset) => !asset.loaded));
        /** @type {Asset[]} */
        const failed = [];
        const finish = () => {
            this.destroy();
            inner.state = failed.length > 0 ? 'idle' : 'loaded';
            if (failed.length > 0) done?.call(scope, 'Failed to load some assets', failed);
            else done?.call(scope);
            if (failed.length > 0) this.fire('error', failed);
            else this.fire('load', [...assets]);
        };
        /** @param {Asset} asset @param {boolean} loaded */
        const settle = (asset, loaded) => {
            if (!waiting.delete(asset)) return;
            if (loaded) this.fire('progress', asset);
            else failed.push(asset);
            if (waiting.size === 0) finish();
        };
        if (waiting.size === 0) return finish();
        inner.handles = [
            registry.on('load', (/** @type {Asset} */ asset) => settle(asset, true)),
            registry.on('error', (/** @type {string} */ error, /** @type {Asset} */ asset) => {
                // `done` is not told why, and few scripts look at what it is told.
                if (waiting.has(asset) && !asset.hasEvent('error')) natives.warnOfLoad(error);
                settle(asset, false);
            }),
        ];
        for (const asset of [...waiting]) registry.load(asset);
    }

    /** @param {(assets: Asset[]) => void} done @param {unknown} [scope] */
    ready(done, scope = this) {
        if (this[INNER].state === 'loaded') done.call(scope, [...this[INNER].assets]);
        else this.once('load', done, scope);
    }

    /** Stops listening. The loads go on. */
    destroy() {
        for (const handle of this[INNER].handles ?? []) handle.off();
        this[INNER].state = 'idle';
    }
}
