// `audio::Output` on Web Audio. A browser lets a page make sound only after a gesture; until then, and wherever there
// is no device, the voices play unheard.
import { Desk } from './sound_desk.js';
import { Shelf } from './sound_shelf.js';
import { Voice } from './voice.js';

/** @import { Clip, Samples } from './sound_shelf.js' */
/** @import { Controls, Course } from './voice.js' */

export class SoundOutput {
    /** @type {AudioContext | null} */
    #context = null;
    /** @type {Desk | null} */
    #desk = null;
    /** @type {Map<number, Voice>} */
    #voices = new Map();
    #shelf = new Shelf();
    /** @type {number | undefined} */
    #reverbSeconds;
    #warn;

    /** @param {(message: string) => void} warn */
    constructor(warn) {
        this.#warn = warn;
        for (const gesture of ['keydown', 'mousedown', 'touchend', 'gamepadconnected']) {
            addEventListener(gesture, () => this.#unlock(), { capture: true });
        }
        // The game of a hidden tab waits, and so must its music.
        document.addEventListener('visibilitychange', () => {
            if (document.hidden) for (const voice of this.#voices.values()) voice.hold();
        });
    }

    /** Whether what plays can be heard. */
    get isUnlocked() {
        return this.#context?.state === 'running';
    }

    /**
     * @param {number} channel
     * @param {Clip} clip
     * @param {Course} course
     */
    start(channel, clip, course) {
        this.stop(channel);
        this.#voices.set(channel, new Voice(this.#shelf.borrow(clip), course));
        if (!this.#context) this.#unlock();
    }

    /**
     * Each frame, for each channel that plays.
     * @param {number} channel
     * @param {Controls} controls
     */
    steer(channel, controls) {
        const voice = this.#voices.get(channel);
        if (!voice) return;
        this.#decode(voice.samples);
        voice.steer(controls, this.isUnlocked ? this.#desk : null);
    }

    /** @param {number} channel */
    stop(channel) {
        const voice = this.#voices.get(channel);
        if (!voice) return;
        voice.stop();
        this.#shelf.giveBack(voice.samples);
        this.#voices.delete(channel);
    }

    /** @param {number} channel */
    hasFinished(channel) {
        return this.#voices.get(channel)?.hasFinished ?? true;
    }

    /** @param {number} decay */
    setReverbSeconds(decay) {
        this.#reverbSeconds = decay;
        this.#desk?.setReverbSeconds(decay);
    }

    /** Stops all, and forgets the clips. It can be used again. */
    close() {
        for (const channel of this.#voices.keys()) this.stop(channel);
        this.#shelf = new Shelf();
    }

    #unlock() {
        if (!globalThis.AudioContext || navigator.userActivation?.hasBeenActive === false) return;
        if (!this.#context) {
            if (this.#voices.size === 0) return; // A silent game opens no device.
            this.#context = new AudioContext();
            this.#desk = new Desk(this.#context);
            if (this.#reverbSeconds !== undefined) this.#desk.setReverbSeconds(this.#reverbSeconds);
        }
        if (!this.isUnlocked) this.#context.resume().catch(() => {});
    }

    /** @param {Samples} samples */
    #decode(samples) {
        if (!this.#context || !samples.file) return;
        this.#context.decodeAudioData(samples.file).then((buffer) => samples.buffer = buffer, (error) => {
            samples.isBroken = true;
            this.#warn(`this browser cannot play a sound of ${samples.seconds.toFixed(1)} seconds: ${error?.message}`);
        });
        samples.file = null;
    }
}
