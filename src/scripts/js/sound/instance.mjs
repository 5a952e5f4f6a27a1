// One playing of a slot. The world has the voice, and this tells scripts what becomes of it.
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import * as api from './api.mjs';
import { sounds, toAmount, toPitch, toShare } from './values.mjs';

/** @import { SoundSlot } from './slot.mjs' */

/**
 * As `SoundVoice` in C++.
 * @typedef {{ id: number, slot: string, volume: number, pitch: number, loop?: boolean, paused?: boolean,
 *     inMenu?: boolean, start: number, length: number, offset: number, since: number }} Voice
 */

/** `VoiceOrder` in C++. */
export const PAUSE = 0, RESUME = 1, STOP = 2;

/** How far it has got, before any looping. @param {Voice} voice @param {import('../entity.mjs').Entity} entity */
export function secondsIn({ paused, inMenu, offset, since, pitch }, entity) {
    return paused ? offset : offset + (sounds.get(entity, inMenu ? 'menuClock' : 'clock') - since) * pitch;
}

export class SoundInstance extends api.SoundInstance {
    /**
     * `state` is that which listeners last heard of.
     * @type {{ slot: SoundSlot, voice: Voice, state: 'playing' | 'paused' | 'stopped' }}
     */
    [INNER];

    /** @param {SoundSlot} slot @param {Voice} voice */
    constructor(slot, voice) {
        super();
        this[INNER] = { slot, voice, state: /** @type {const} */ ('playing') };
    }

    #now() {
        this[INNER].slot[INNER].tracker.catchUp();
        return this[INNER];
    }

    /** @param {number} order */
    #steer(order) {
        const { slot, voice, state } = this.#now();
        if (state === 'stopped' || (order !== STOP && (state === 'paused') === (order === PAUSE))) return false;
        slot[INNER].tracker.steer(order, null, voice.id);
        return true;
    }

    /** @param {{ volume?: number, pitch?: number, loop?: boolean, seconds?: number }} change */
    #change({ volume, pitch, loop, seconds }) {
        const { slot, voice } = this[INNER];
        natives.changeVoices(slot[INNER].tracker.entity, null, voice.id, volume, pitch, loop, seconds);
    }

    get isPlaying() {
        return this.#now().state === 'playing';
    }

    get isPaused() {
        return this.#now().state === 'paused';
    }

    get isStopped() {
        return this.#now().state === 'stopped';
    }

    get startTime() {
        return this[INNER].voice.start;
    }

    get duration() {
        return this[INNER].voice.length;
    }

    get currentTime() {
        const { slot, voice, state } = this.#now();
        return state === 'stopped' ? 0 : secondsIn(voice, slot[INNER].tracker.entity) % voice.length;
    }

    set currentTime(seconds) {
        this.#change({ seconds: toAmount('currentTime', seconds) });
    }

    get volume() {
        return this.#now().voice.volume;
    }

    set volume(volume) {
        this.#change({ volume: toShare('volume', volume) });
    }

    get pitch() {
        return this.#now().voice.pitch;
    }

    set pitch(pitch) {
        this.#change({ pitch: toPitch('pitch', pitch) });
    }

    get loop() {
        return this.#now().voice.loop ?? false;
    }

    set loop(loop) {
        this.#change({ loop: Boolean(loop) });
    }

    pause() {
        return this.#steer(PAUSE);
    }

    resume() {
        return this.#steer(RESUME);
    }

    stop() {
        return this.#steer(STOP);
    }
}
