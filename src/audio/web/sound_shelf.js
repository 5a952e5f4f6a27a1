// The clips that the browser has decoded, or is to decode.

/** A minute of stereo takes 23 MB once decoded, so a clip longer than this is dropped when it has been idle a while. */
const longestKeptSeconds = 10, idleSeconds = 5;

/**
 * @typedef {object} Clip
 * @property {number} number The same for as long as the file is.
 * @property {number} seconds
 * @property {Uint8Array} file
 */

/** A clip's samples, while a voice or the shelf holds them. */
export class Samples {
    /** @type {AudioBuffer | null} */
    buffer = null;
    isBroken = false;
    users = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    dropping;

    /** @param {Clip} clip */
    constructor({ number, seconds, file }) {
        this.number = number;
        this.seconds = seconds;
        /**
         * A copy, since the engine's memory may move. It is null once the browser has it.
         * @type {ArrayBuffer | null}
         */
        this.file = file.slice().buffer;
    }
}

/** The clips that have been played. */
export class Shelf {
    /** @type {Map<number, Samples>} */
    #held = new Map();

    /** @param {Clip} clip */
    borrow(clip) {
        const samples = this.#held.get(clip.number) ?? new Samples(clip);
        this.#held.set(clip.number, samples);
        clearTimeout(samples.dropping);
        samples.users++;
        return samples;
    }

    /** @param {Samples} samples */
    giveBack(samples) {
        if (--samples.users > 0 || samples.seconds <= longestKeptSeconds || samples.isBroken) return;
        samples.dropping = setTimeout(() => this.#held.delete(samples.number), 1000 * idleSeconds);
    }
}
