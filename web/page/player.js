// The page's state: which command of the engine is running, and what to show when it ends.
import { SoundOutput } from '../../src/audio/web/sound_output.js';
import { WebGpu } from '../../src/gpu/web/webgpu.js';
import { EngineRun, gameFolder } from './engine_run.js';
import { Bundle, loadManifest } from './loader.js';
import { Reports } from './reports.js';
import { Saves } from './saves.js';
import * as screen from './screen.js';

/** @import { Machine } from './engine_run.js' */

/** @typedef {'loading' | 'unsupported' | 'starting' | 'running' | 'ended' | 'failed'} State */
/** @typedef {{verified: boolean, ticks: number, fingerprint: string | null, text: string}} Verdict */

const recordedPath = '/tmp/recorded.replay', givenPath = '/tmp/given.replay';
const stopped = 'The game has stopped with an error.';
const noWebGpu = 'This game needs WebGPU, which this browser lacks or has turned off. '
    + 'Try a recent Chrome, Edge, Firefox or Safari, with graphics acceleration on.';
const notSecure = 'This game needs WebGPU, which browsers offer only to pages from https:// addresses or localhost.';

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export class Player {
    /** @type {State} */
    state = 'loading';
    /** How many the latest run has drawn. */
    frames = 0;
    /** @type {Verdict | null} */
    verdict = null;
    reports = new Reports(screen.showError);
    title = 'Rondo';
    /** @type {Machine | undefined} */
    machine;
    /** @type {EngineRun | undefined} */
    #run;
    /** Runs take turns. */
    #turn = Promise.resolve();
    #latestRequest = 0;
    #flags;

    /** @param {string[]} flags For `run`. */
    constructor(flags) {
        this.#flags = flags;
    }

    /**
     * Gives false if the game cannot be shown here.
     * @param {boolean} mustDraw
     */
    async load(mustDraw) {
        const [manifest, gpu] = await Promise.all([loadManifest(), WebGpu.open(screen.canvas)]);
        const title = document.title = this.title = manifest.title;
        if (mustDraw && !gpu) return this.#refuseToDraw();

        const warn = (/** @type {string} */ message) => this.reports.warn(`rondo: warning: ${message}`);
        const bundle = new Bundle(manifest), saves = new Saves(warn), sound = new SoundOutput(warn);
        await Promise.all([saves.open(manifest.id), bundle.load((received, total) => {
            const text = `${megabytes(received)} of ${megabytes(total)} MB`;
            if (this.state === 'loading') screen.showCard({ title, text, progress: received / total });
        })]);
        const { reports } = this, onFrame = () => this.#countFrame();
        this.machine = { bundle, canvas: screen.canvas, gpu, sound, saves, reports, onFrame };
        return true;
    }

    /** Starts the game afresh, and resolves when it ends. */
    play() {
        return this.#takeTurn(true, async ({ bundle: { manifest } }) => {
            const words = ['run', `${gameFolder}/${manifest.entry}`, '--record', recordedPath, ...this.#flags];
            const status = await this.#execute(manifest.live ? words : [...words, '--exported'], 'Starting…');
            this.#end(status, status === 0 ? '' : stopped, 'Play again');
        });
    }

    /**
     * @param {Uint8Array} bytes
     * @param {boolean} watch Otherwise it is verified unseen, at full speed.
     */
    async openReplay(bytes, watch) {
        await this.#takeTurn(watch, async () => {
            const words = ['replay', givenPath, '--assets', gameFolder, ...watch ? ['--watch'] : []];
            this.reports.notes.length = 0;
            const status = await this.#execute(words, watch ? 'Opening the replay…' : 'Verifying the replay…', bytes);
            const text = this.reports.notes.findLast((note) => note.startsWith('rondo: replayed '))?.slice(7) ?? '';
            const verified = text.includes(', as recorded'), ticks = Number(/\d+/.exec(text)?.[0] ?? 0);
            this.verdict = { verified, ticks, fingerprint: /fingerprint (\w+)/.exec(text)?.[1] ?? null, text };
            const verdict = `${verified ? 'Verified' : 'Not verified'}: ${text || 'the replay cannot be played'}.`;
            this.#end(status, verdict, 'Play the game');
        });
        return this.verdict;
    }

    quit() {
        this.#run?.quit();
        return this.#turn;
    }

    /** The replay of the latest game. While that is playing it has no end, and lags by up to 60 ticks. */
    replay() {
        return this.#run?.files?.read(recordedPath) ?? null;
    }

    /**
     * @param {string} path In the game.
     * @param {Uint8Array | null} bytes Null to remove it.
     */
    changeFile(path, bytes) {
        const held = this.machine?.bundle.files, files = this.#run?.files;
        if (bytes) {
            held?.set(path, bytes);
            files?.write(`${gameFolder}/${path}`, bytes);
        } else {
            held?.delete(path);
            files?.remove(`${gameFolder}/${path}`);
        }
        screen.clearErrors();
        // A game that did not load has no loop to notice the edit.
        if (this.state === 'failed') this.play();
    }

    /** @param {unknown} error */
    fail(error) {
        this.reports.error(error instanceof Error ? error.message : String(error));
        this.#end(1, this.machine ? stopped : 'The game could not be loaded.', 'Try again');
    }

    #refuseToDraw() {
        this.state = 'unsupported';
        screen.showCard({ title: this.title, text: isSecureContext ? noWebGpu : notSecure });
        return false;
    }

    /**
     * Ends the run that is going on, and then does the work, unless something else has been asked for since.
     * @param {boolean} draws
     * @param {(machine: Machine) => Promise<void>} work
     */
    #takeTurn(draws, work) {
        const request = ++this.#latestRequest;
        this.#run?.quit();
        return this.#turn = this.#turn.then(async () => {
            const { machine } = this;
            if (!machine || request !== this.#latestRequest) return;
            this.state = 'starting';
            if (machine.gpu?.trouble) machine.gpu = await WebGpu.open(screen.canvas);
            if (draws && !machine.gpu) this.#refuseToDraw();
            else await work(machine);
        }).catch((error) => this.fail(error));
    }

    /**
     * Gives the exit status.
     * @param {string[]} words
     * @param {string} text Shown until the first frame.
     * @param {Uint8Array} [replay]
     * @returns {Promise<number>}
     */
    async #execute(words, text, replay) {
        const machine = /** @type {Machine} */ (this.machine), request = this.#latestRequest;
        Object.assign(this, { state: 'starting', frames: 0, verdict: null });
        screen.clearErrors();
        screen.offerReplay(false);
        screen.showCard({ title: this.title, text });
        await screen.painted();

        this.#run = new EngineRun(machine, words, new Map(replay ? [[givenPath, replay]] : []));
        if (request !== this.#latestRequest) this.#run.quit();
        try {
            return await this.#run.ended;
        } catch (cause) {
            if (!(cause instanceof Error) || cause.name !== 'PhysicsNeeded') throw this.#crash(cause);
            await machine.bundle.loadSolver();
            return await this.#execute(words, text, replay);
        } finally {
            this.reports.flush();
        }
    }

    /** @param {unknown} cause */
    #crash(cause) {
        // A failed check has printed its file and line.
        const said = this.reports.notes.slice(-3).filter((note) => /\.[ch]pp:\d+/.test(note));
        const what = cause instanceof Error ? cause.stack?.includes(cause.message) ? cause.stack : `${cause}` : cause;
        return new Error(['The engine has crashed.', ...said, what].join('\n'), { cause });
    }

    #countFrame() {
        if (this.frames++ > 0) return;
        this.state = 'running';
        screen.hideCard();
        screen.offerReplay(this.replay() !== null);
    }

    /**
     * @param {number} status
     * @param {string} text
     * @param {string} button
     */
    #end(status, text, button) {
        this.state = status === 0 ? 'ended' : 'failed';
        screen.offerReplay(this.replay() !== null);
        screen.showCard({ title: this.title, text, button });
    }
}
