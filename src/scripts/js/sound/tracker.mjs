// Keeps a component's slots and instances in step with the world, which any kind of rule or a reload may change, and
// fires their events.
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { Chore } from '../timers.mjs';
import { secondsIn, SoundInstance } from './instance.mjs';
import { SoundSlot } from './slot.mjs';
import { sounds } from './values.mjs';

/** @import { Component } from '../appearance/component.mjs' */
/** @import { Voice } from './instance.mjs' */

/** As in `SoundVoice::hasEnded`. */
const SLACK = 1e-6;

/** Those that have listeners, and so are looked at in every tick. @type {Set<Tracker>} */
const watched = new Set();

const chore = new Chore(() => {
    chore.request();
    for (const tracker of watched) {
        if (sounds.has(tracker.entity)) tracker.catchUp();
        else watched.delete(tracker);
    }
    if (watched.size === 0) chore.cancel();
});

/** @param {string | undefined} text @param {any} fallback */
const parse = (text, fallback) => (text ? JSON.parse(text) : fallback);

export class Tracker {
    /** @type {Record<string, SoundSlot>} */
    #slots = Object.create(null);
    /** Those that are playing or paused, by id. @type {Map<number, SoundInstance>} */
    #instances = new Map();
    /** @type {Voice[]} */
    #voices = [];
    #slotsText = '';
    #voicesText = '';

    /** @param {Component<any>} component */
    constructor(component) {
        this.component = component;
        this.entity = component.entity;
    }

    watch() {
        watched.add(this);
        chore.request();
    }

    get slots() {
        const text = sounds.get(this.entity, 'slots');
        if (text === this.#slotsText) return this.#slots;
        const before = this.#slots;
        this.#slotsText = text;
        this.#slots = Object.create(null);
        for (const [name, settings] of Object.entries(parse(text, {}))) {
            (this.#slots[name] = before[name] ?? new SoundSlot(this, name))[INNER].settings = settings;
        }
        return this.#slots;
    }

    /** Writes the slots to the world, after a change to them or to their settings. */
    storeSlots() {
        const all = Object.entries(this.#slots).map(([name, slot]) => [name, slot[INNER].settings]);
        const text = JSON.stringify(Object.fromEntries(all));
        sounds.set(this.entity, 'slots', text);
        this.#slotsText = text;
    }

    /** @param {SoundSlot} slot */
    instancesOf(slot) {
        this.catchUp();
        return [...this.#instances.values()].filter((instance) => instance[INNER].slot === slot);
    }

    /** @param {string} slot */
    play(slot) {
        this.catchUp();
        const id = natives.playSlot(this.entity, slot);
        this.catchUp();
        return this.#instances.get(id) ?? null;
    }

    /** @param {number} order @param {string | null} slot */
    steer(order, slot, id = 0) {
        this.catchUp();
        natives.steerVoices(this.entity, slot, id, order);
        this.catchUp();
    }

    /** @param {Voice} voice */
    #hasEnded(voice) {
        return !voice.loop && secondsIn(voice, this.entity) + SLACK >= voice.length;
    }

    /** Listeners may call this again, so they hear nothing until all is in order. */
    catchUp() {
        const awake = natives.wakeSound(this.entity), text = sounds.get(this.entity, 'voices');
        if (!text && this.#instances.size === 0) return;
        if (text !== this.#voicesText) this.#voices = parse(this.#voicesText = text, []);
        /** @type {[SoundInstance, string][]} */
        const news = [];
        for (const [id, instance] of this.#instances) {
            const inner = instance[INNER], voice = this.#voices.find((each) => each.id === id);
            const ended = this.#hasEnded(inner.voice = voice ?? inner.voice);
            const state = ended || !voice ? 'stopped' : voice.paused || !awake ? 'paused' : 'playing';
            if (state === inner.state) continue;
            news.push([instance, ended ? 'end' : { stopped: 'stop', paused: 'pause', playing: 'resume' }[state]]);
            if ((inner.state = state) === 'stopped') this.#instances.delete(id);
        }
        for (const voice of this.#voices) {
            const slot = this.#instances.has(voice.id) || this.#hasEnded(voice) ? undefined : this.slots[voice.slot];
            if (!slot) continue;
            const instance = new SoundInstance(slot, voice);
            this.#instances.set(voice.id, instance);
            if (voice.paused || !awake) instance[INNER].state = 'paused';
            else news.push([instance, 'play']);
        }
        for (const [instance, event] of news) {
            const { slot } = instance[INNER];
            instance.fire(event);
            slot.fire(event, instance);
            this.component.fire(event, slot, instance);
        }
    }
}
