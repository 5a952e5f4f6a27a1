import { EventHandler } from '../events.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { Tags } from '../tags.mjs';
import { fileNameOf, pathOf } from './files.mjs';
import { makeResource } from './resources.mjs';

/** @import { AssetRegistry } from './registry.mjs' */

/**
 * One that is `given` counts as loaded from the start, and its file is opened when a script first looks at it.
 * @typedef {'idle' | 'loading' | 'loaded' | 'given'} State
 */

/**
 * @typedef {object} Inner
 * @property {State} state
 * @property {any} resource
 * @property {AssetRegistry | null} registry
 * @property {boolean} [exact] Its URL is a path in the game, and takes no prefix.
 * @property {number} [part] Which of the file's meshes or clips it is.
 * @property {Tags} [tags]
 */

export const ids = { last: 0 };

/** Returns why it failed, if it did. @param {Asset} asset @returns {string | undefined} */
export function open(asset) {
    const inner = asset[INNER], made = makeResource(asset);
    inner.state = typeof made === 'string' ? 'idle' : 'loaded';
    if (typeof made === 'string') return made;
    inner.resource = made;
    return undefined;
}

/** @param {Asset} asset */
function openIfGiven(asset) {
    const error = asset[INNER].state === 'given' ? open(asset) : undefined;
    if (error !== undefined) natives.warnOfLoad(error);
}

/** A file, and what has been made of it. It fires `load`, `error`, `unload` and `remove`. */
export class Asset extends EventHandler {
    /** @type {Inner} */
    [INNER] = { state: 'idle', resource: null, registry: null };

    /**
     * @param {string} name @param {string} type @param {{ url?: string, filename?: string } | null} [file]
     * @param {Record<string, any>} [data] @param {Record<string, any>} [options]
     */
    constructor(name, type, file, data = {}, options = {}) {
        super();
        if (file && typeof file.url !== 'string') {
            throw new TypeError("an asset's file needs a url: new Asset('ship', 'container', { url: 'ship.glb' })");
        }
        this.id = ++ids.last;
        this.name = name ?? '';
        this.type = type;
        this.file = file ? { url: String(file.url), filename: file.filename ?? fileNameOf(String(file.url)) } : null;
        this.data = data;
        this.options = options;
        this.preload = false;
    }

    /** Of its file, from the game's folder. */
    get path() {
        return pathOf(this.getFileUrl() ?? '');
    }

    get registry() {
        return this[INNER].registry;
    }

    get tags() {
        return this[INNER].tags ??= new Tags();
    }

    get loading() {
        return this[INNER].state === 'loading';
    }

    get loaded() {
        openIfGiven(this);
        return this[INNER].state === 'loaded';
    }

    set loaded(loaded) {
        this[INNER].state = loaded ? 'loaded' : 'idle';
    }

    get resource() {
        openIfGiven(this);
        return this[INNER].resource;
    }

    set resource(resource) {
        this[INNER].resource = resource;
    }

    get resources() {
        return this.resource ? [this.resource] : [];
    }

    getFileUrl() {
        const url = this.file?.url ?? null;
        return !url || this[INNER].exact || url.startsWith('blob:') ? url : (this.registry?.prefix ?? '') + url;
    }

    /** Calls back once it has loaded, which may be now. @param {(asset: Asset) => void} callback */
    ready(callback, /** @type {unknown} */ scope = this) {
        if (this.loaded) callback.call(scope, this);
        else this.once('load', callback, scope);
    }

    /** Drops the resource, or ends a load. What is showing the file goes on doing so. */
    unload() {
        if (this.loaded) {
            this.fire('unload', this);
            this.registry?.fire(`unload:${this.id}`, this);
        }
        Object.assign(this[INNER], { state: 'idle', resource: null });
    }
}
