// Downloads a game and the engine. An export, and the server of `rondo run --web`, hold:
//
//     index.html          \  lib/rondo/runtimes/web/, as it is. A game without physics can do without
//     engine/              > engine/physics.wasm.
//     licenses/           /
//     manifest.json
//     game/               The game's files, with its models and pictures baked.
//
// manifest.json is an object with these members, and any others are passed over:
//
//     title     The name of the game.
//     id        Names the game's place in the browser's storage. If it is empty, the title does.
//     entry     The path of the game file or module, which is one of `files`.
//     physics   Whether to download the 3D solver first. Without, a game that turns out to need it starts again.
//     live      Whether the files may change while the game plays. See `LiveGame` in main.js.
//     files     [{path, size, digest}]: everything in game/. A path is relative to it, with slashes and no "." or "..".
//               The size is in bytes. The digest is any text that changes whenever the file does: it is put in the
//               URL as `?v=DIGEST`, so that no cache can give an older file.
//
// engine/files.json is a list like `files`, of what the page downloads from engine/. The build writes it.
import { download, downloadAll, downloadJson, urlOf } from './downloads.js';

/** @import { Listed } from './downloads.js' */

/**
 * @typedef {object} Manifest
 * @property {string} title
 * @property {string} id
 * @property {string} entry
 * @property {boolean} physics
 * @property {boolean} live
 * @property {Listed[]} files
 */

/** @param {any} file */
function isListed(file) {
    return typeof file?.path === 'string' && Number.isSafeInteger(file.size) && typeof file.digest === 'string'
        && file.path.split('/').every((/** @type {string} */ name) => !['', '.', '..'].includes(name));
}

/** @returns {Promise<Manifest>} */
export async function loadManifest() {
    const { title, id, entry, physics, live, files } = await downloadJson('manifest.json') ?? {};
    const damaged = (/** @type {string} */ why) => new Error(`manifest.json is damaged: ${why}`);
    if (!Array.isArray(files)) throw damaged('it has no list of files');
    const wrong = files.findIndex((file) => !isListed(file));
    if (wrong >= 0) throw damaged(`files[${wrong}] needs a path inside game/, a size and a digest`);
    if (!files.some(({ path }) => path === entry)) throw damaged('its entry is not one of its files');
    return { title: String(title || 'Rondo'), id: String(id || title), entry, physics: !!physics, live: !!live, files };
}

/** All that has been downloaded. Each run of the engine starts from it. */
export class Bundle {
    /**
     * By their paths in the game.
     * @type {Map<string, Uint8Array>}
     */
    files = new Map();
    /**
     * Null while it is on its way.
     * @type {Map<string, Uint8Array | null>}
     */
    #fonts = new Map();
    /** @type {Listed[]} */
    #engineFiles = [];
    /** @type {WebAssembly.Module | undefined} */
    program;
    /** @type {any} Emscripten's factory. */
    createEngine;
    /** @type {Uint8Array<ArrayBuffer> | undefined} */
    solver;

    /** @param {Manifest} manifest */
    constructor(manifest) {
        this.manifest = manifest;
    }

    /** @param {(received: number, total: number) => void} onProgress */
    async load(onProgress) {
        this.#engineFiles = await downloadJson('engine/files.json');
        const { files, physics, live } = this.manifest;
        /** @type {(path: string, take: (bytes: Uint8Array<ArrayBuffer>) => unknown) => any} */
        const part = (path, take) => ({ ...this.#engineFile(path), take });
        const wanted = [
            part('rondo.wasm', async (bytes) => this.program = await compile(bytes)),
            part('text.ttf', (bytes) => this.#fonts.set('text', bytes)),
            ...physics ? [part('physics.wasm', (bytes) => this.solver = bytes)] : [],
            ...files.map((file) => ({
                url: urlOf('game', file),
                size: file.size,
                mayDiffer: live,
                take: async (/** @type {Uint8Array<ArrayBuffer>} */ bytes) =>
                    this.files.set(file.path, await expand(file.path, bytes)),
            })),
        ];
        const glue = import(new URL(this.#engineFile('rondo.js').url, document.baseURI).href);
        this.createEngine = (await Promise.all([glue, downloadAll(wanted, onProgress)]))[0].default;
    }

    async loadSolver() {
        this.solver = await download(this.#engineFile('physics.wasm'));
    }

    /**
     * A default font, or null until it has come.
     * @param {string} name
     * @param {(error: Error) => void} onFailure
     */
    font(name, onFailure) {
        if (!this.#fonts.has(name)) {
            this.#fonts.set(name, null);
            download(this.#engineFile(`${name}.ttf`)).then((bytes) => this.#fonts.set(name, bytes), onFailure);
        }
        return this.#fonts.get(name);
    }

    /** @param {string} path */
    #engineFile(path) {
        const file = this.#engineFiles.find((listed) => listed.path === path);
        if (!file) throw new Error(`engine/files.json does not list ${path}`);
        return { url: urlOf('engine', file), size: file.size };
    }
}

/**
 * Undoes an export's compression of a baked file, for which the engine has no code. See docs/baked-format.md.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function expand(path, bytes) {
    const magic = '\x89RONDOZ\n', headerSize = 16;
    if (String.fromCharCode(...bytes.subarray(0, magic.length)) !== magic) return bytes;
    const stream = new Blob([bytes.subarray(headerSize)]).stream().pipeThrough(new DecompressionStream('deflate'));
    return new Uint8Array(await new Response(stream).arrayBuffer().catch((cause) => {
        throw new Error(`game/${path} is damaged: it cannot be decompressed`, { cause });
    }));
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
function compile(bytes) {
    return WebAssembly.compile(bytes).catch((error) => {
        throw new Error(`engine/rondo.wasm is damaged, or this browser is too old for it: ${error.message}`);
    });
}
