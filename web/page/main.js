// Starts the page. loader.js says what is served beside it. Its address may have:
//
//     ?replay=URL                   Watches a replay from the same site, as dropping its file on the page does.
//     ?replay=URL&verify            Verifies it at full speed instead, for which it needs no WebGPU.
//     ?quality=low, ?seed=N, ?ticks=N, ?scene=ID, ?players=N      The flags of `rondo run`.
//
// `window.rondo` is for tests, and for a page that embeds this one:
//
//     state                         'loading', 'unsupported' (no WebGPU), 'starting', 'running', 'ended' or 'failed'.
//                                   A game that waits after a script's error is still 'running'.
//     frames                        How many the latest run has drawn.
//     logs, warnings, errors        Lists of text, since the page was opened. A report is one item, with all its lines.
//     verdict                       Of the latest replay: {verified, ticks, fingerprint, text}. Else null.
//     hasSound                      Whether the sound device is running.
//     replay()                      The bytes of the latest game's replay. It is whole once the game has ended.
//     play(), quit()                Start the game afresh, or end it. Each resolves when it has ended.
//     verify(bytes), watch(bytes)   Each resolves to the verdict.
import { download } from './downloads.js';
import { Player } from './player.js';
import * as screen from './screen.js';

/**
 * When the manifest says `live`, the page imports engine/live.js and hands this to its default export. The engine
 * watches its files as it does on a desktop, so a change needs nothing more.
 * @typedef {object} LiveGame
 * @property {import('./loader.js').Manifest} manifest As it was when the page loaded.
 * @property {(path: string, bytes: Uint8Array) => void} write The path is in the game, as the manifest's are.
 * @property {(path: string) => void} remove
 * @property {(text: string) => void} showError
 */

const query = new URLSearchParams(location.search);
const flags = ['quality', 'seed', 'ticks', 'scene', 'players'].filter((name) => query.has(name));
const player = new Player(flags.flatMap((name) => [`--${name}`, String(query.get(name))]));
const { reports } = player;

/** @param {string} address */
function downloadReplay(address) {
    if (new URL(address, location.href).origin === location.origin) return download({ url: address });
    throw new Error(`${address} is on another site. Download it, and drop the file on this page.`);
}

/** @param {File} file */
async function openFile(file) {
    if (!file.name.endsWith('.replay')) reports.error(`${file.name} is not a .replay file`);
    else await player.openReplay(new Uint8Array(await file.arrayBuffer()), Boolean(player.machine?.gpu));
}

async function saveReplay() {
    // The engine writes it once a second, and what has just happened is what the player wants.
    const before = player.replay()?.length, deadline = performance.now() + 3000;
    while (player.state === 'running' && player.replay()?.length === before && performance.now() < deadline) {
        await new Promise((resolve) => setTimeout(resolve, 100));
    }
    const bytes = player.replay();
    if (bytes) screen.giveFile(`${player.title}.replay`, bytes);
}

/** @param {LiveGame['manifest']} manifest */
async function goLive(manifest) {
    /** @type {{default: (game: LiveGame) => unknown}} */
    const live = await import(new URL('live.js', import.meta.url).href);
    await live.default({
        manifest,
        write: (path, bytes) => player.changeFile(path, bytes),
        remove: (path) => player.changeFile(path, null),
        showError: (text) => reports.error(text),
    });
}

async function start() {
    const address = query.get('replay'), watches = !query.has('verify');
    const replay = address === null ? null : await downloadReplay(address);
    if (!await player.load(!replay || watches)) return;
    const manifest = player.machine?.bundle.manifest;
    if (manifest?.live) goLive(manifest).catch((error) => reports.error(`Edits will not be seen: ${error.message}`));
    await (replay ? player.openReplay(replay, watches) : player.play());
}

addEventListener('error', ({ message, filename, lineno }) => reports.error(`${filename}:${lineno}: ${message}`));
addEventListener('unhandledrejection', ({ reason }) => reports.error(String(reason?.stack ?? reason)));
screen.listen({ playAgain: () => player.machine ? player.play() : location.reload(), saveReplay, openFile });

Reflect.set(window, 'rondo', {
    get state() { return player.state; },
    get frames() { return player.frames; },
    get verdict() { return player.verdict; },
    get hasSound() { return Boolean(player.machine?.sound.isUnlocked); },
    logs: reports.logs,
    warnings: reports.warnings,
    errors: reports.errors,
    replay: () => player.replay(),
    play: () => player.play(),
    quit: () => player.quit(),
    verify: (/** @type {ArrayLike<number>} */ bytes) => player.openReplay(Uint8Array.from(bytes), false),
    watch: (/** @type {ArrayLike<number>} */ bytes) => player.openReplay(Uint8Array.from(bytes), true),
});

start().catch((error) => player.fail(error));
