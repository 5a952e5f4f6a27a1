// A sound that an entity can make, and how it makes it.
import { loadAssets } from '../assets/api.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import * as api from './api.mjs';
import { PAUSE, RESUME, STOP } from './instance.mjs';
import { toAmount, toFlag, toName, toPitch, toShare, toSoundName } from './values.mjs';

/** @import { Tracker } from './tracker.mjs' */

/** An Asset that fails to load has told of that itself, and leaves the slot silent. @param {unknown} value */
function toAsset(value) {
    if (value === null) return undefined;
    const name = toSoundName("a slot's asset", value);
    if (typeof value === 'string') natives.checkSoundName(name, false);
    return typeof value === 'string' || typeof natives.soundSeconds(name) === 'number' ? name : undefined;
}

/** @param {string} what @param {unknown} value */
function toBus(what, value) {
    if (value === null) return undefined;
    natives.checkSoundName(toName(what, value), true);
    return value;
}

/**
 * Each setting's default, and what makes a value fit it.
 * @type {Record<string, [any, (what: string, value: any) => any]>}
 */
const SETTINGS = {
    asset: [null, (_what, value) => toAsset(value)],
    bus: [null, toBus],
    volume: [1, toShare],
    pitch: [1, toPitch],
    loop: [false, toFlag],
    overlap: [false, toFlag],
    autoPlay: [false, toFlag],
    startTime: [0, toAmount],
    duration: [0, (what, value) => toAmount(what, value ?? 0)],
};

/** As the world keeps them. @param {Record<string, any>} options */
export function toSettings(options) {
    const given = Object.keys(SETTINGS).filter((key) => options[key] !== undefined);
    return Object.fromEntries(given.map((key) => [key, SETTINGS[key][1](`a slot's ${key}`, options[key])]));
}

export class SoundSlot extends api.SoundSlot {
    /** @type {{ tracker: Tracker, name: string, settings: Record<string, any> }} */
    [INNER];

    /** @param {Tracker} tracker @param {string} name */
    constructor(tracker, name) {
        super();
        this[INNER] = { tracker, name, settings: {} };
    }

    get name() {
        return this[INNER].name;
    }

    get instances() {
        return this[INNER].tracker.instancesOf(this);
    }

    get isLoaded() {
        return read(this, 'asset') !== null;
    }

    get isPlaying() {
        return this.instances.some((instance) => instance[INNER].state === 'playing');
    }

    get isPaused() {
        return !this.isStopped && !this.isPlaying;
    }

    get isStopped() {
        return this.instances.length === 0;
    }

    play() {
        return this[INNER].tracker.play(this.name);
    }

    pause() {
        return this.#steer(PAUSE, this.isPlaying);
    }

    resume() {
        return this.#steer(RESUME, this.instances.some((instance) => instance.isPaused));
    }

    stop() {
        return this.#steer(STOP, !this.isStopped);
    }

    /** @param {number} order @param {boolean} matters */
    #steer(order, matters) {
        if (matters) this[INNER].tracker.steer(order, this.name);
        return matters;
    }
}

/** @param {SoundSlot} slot @param {string} key */
function read(slot, key) {
    const { tracker, name } = slot[INNER];
    return (tracker.slots[name] ?? slot)[INNER].settings[key] ?? SETTINGS[key][0];
}

/** @param {SoundSlot} slot @param {string} key @param {unknown} given */
function write(slot, key, given) {
    const value = toSettings({ [key]: given })[key], inner = slot[INNER], { tracker, name } = inner;
    if ((value ?? SETTINGS[key][0]) === read(slot, key)) return;
    inner.settings[key] = value;
    if (tracker.slots[name] !== slot) return;
    tracker.storeSlots();
    const { volume, pitch, loop } = Object.fromEntries([[key, value]]);
    if ((volume ?? pitch ?? loop) !== undefined) natives.changeVoices(tracker.entity, name, 0, volume, pitch, loop);
}

/** What these two give is not what is kept. @type {Record<string, (slot: SoundSlot) => unknown>} */
const GETTERS = {
    asset(slot) {
        const name = read(slot, 'asset');
        return name && (loadAssets().named.get(name) ?? loadAssets().assetAt('audio', name)).id;
    },
    duration(slot) {
        const name = read(slot, 'asset'), whole = Number(name && natives.soundSeconds(name)) || 0;
        return Math.min(read(slot, 'duration') || whole, whole);
    },
};

for (const key in SETTINGS) {
    Object.defineProperty(SoundSlot.prototype, key, {
        configurable: true,
        get() {
            return GETTERS[key] ? GETTERS[key](this) : read(this, key);
        },
        set(value) {
            write(this, key, value);
        },
    });
}
