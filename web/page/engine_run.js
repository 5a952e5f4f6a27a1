// One command of the engine, in an instance of its own: like a process.
import { loadPhysics } from '../../src/physics/web/physics.js';
import { CanvasWindow } from '../../src/platform/web/window.js';
import { EngineFiles } from './engine_files.js';

/** @import { SoundOutput } from '../../src/audio/web/sound_output.js' */
/** @import { WebGpu } from '../../src/gpu/web/webgpu.js' */
/** @import { Bundle } from './loader.js' */
/** @import { Reports } from './reports.js' */
/** @import { Saves } from './saves.js' */

/**
 * What outlasts a run.
 * @typedef {object} Machine
 * @property {Bundle} bundle
 * @property {HTMLCanvasElement} canvas
 * @property {WebGpu | null} gpu
 * @property {SoundOutput} sound
 * @property {Saves} saves
 * @property {Reports} reports
 * @property {() => void} onFrame
 */

export const gameFolder = '/game';
const savesFolder = '/saves';

export class EngineRun {
    /**
     * Null until the engine has started.
     * @type {EngineFiles | null}
     */
    files = null;
    #machine;
    #window;

    /**
     * @param {Machine} machine
     * @param {string[]} words The command, as src/cli/web/main.cpp takes it.
     * @param {Map<string, Uint8Array>} extraFiles By their whole paths.
     */
    constructor(machine, words, extraFiles) {
        this.#machine = machine;
        this.#window = new CanvasWindow(machine.canvas, machine.onFrame);
        /** The exit status. It is rejected if the engine crashes. */
        this.ended = this.#run(words, extraFiles).finally(() => {
            this.#window.close();
            machine.sound.close();
            machine.gpu?.releaseAll();
        });
    }

    /** As closing its window would. */
    quit() {
        this.#window.close();
    }

    /**
     * @param {string[]} words
     * @param {Map<string, Uint8Array>} extraFiles
     * @returns {Promise<number>}
     */
    async #run(words, extraFiles) {
        const { bundle, saves } = this.#machine;
        const engine = await this.#instantiate();
        const files = this.files = new EngineFiles(engine.FS);
        for (const [path, bytes] of bundle.files) files.write(`${gameFolder}/${path}`, bytes);
        for (const [path, bytes] of [...saves.files, ...extraFiles]) files.write(path, bytes);

        // `main` returns early if it waits for a frame, and then again at its end.
        const status = engine.callMain([...words]);
        return engine.Asyncify.currData ? await engine.Asyncify.whenDone() : status;
    }

    async #instantiate() {
        const { bundle, gpu, sound, reports } = this.#machine;
        const physics = bundle.solver && await loadPhysics(bundle.solver);
        return new Promise((resolve, reject) => bundle.createEngine({
            gpu,
            sound,
            physics,
            window: this.#window,
            font: (/** @type {string} */ name) => bundle.font(name, (error) => reports.error(error.message)),
            onSync: () => queueMicrotask(() => this.#keepSaves()), // once the draft has its name
            print: (/** @type {string} */ line) => reports.log(line),
            printErr: (/** @type {string} */ line) => reports.hear(line),
            preRun: [(/** @type {any} */ engine) => engine.ENV.XDG_DATA_HOME = savesFolder],
            instantiateWasm(/** @type {WebAssembly.Imports} */ imports, /** @type {any} */ receive) {
                WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (bundle.program), imports)
                    .then(receive).catch(reject);
            },
        }).then(resolve, reject));
    }

    #keepSaves() {
        for (const path of this.files?.takeWritten(savesFolder) ?? []) {
            this.#machine.saves.keep(path, /** @type {Uint8Array} */ (this.files?.read(path)));
        }
    }
}
