// `entity.sound` and `entity.audiolistener`. Loaded by api.mjs when a game first uses sound.
import { applyOptions } from '../appearance/component.mjs';
import { partsOf } from '../component_kinds.mjs';
import { EventHandler } from '../events.mjs';
import { offers } from '../late.mjs';
import { natives } from '../natives.mjs';
import { INNER, LISTENERS } from '../symbols.mjs';
import * as api from './api.mjs';
import { PAUSE, RESUME, SoundInstance, STOP } from './instance.mjs';
import { SoundSlot, toSettings } from './slot.mjs';
import { SoundSystem } from './system.mjs';
import { Tracker } from './tracker.mjs';
import { listeners, sounds, toAmount, toFlag, toName, toPitch, toShare } from './values.mjs';

/** @import { Columns } from '../appearance/columns.mjs' */
/** @import { Entity } from '../entity.mjs' */

class SoundComponent extends api.SoundComponent {
    /** @param {Entity} entity */
    constructor(entity) {
        super(entity);
        this[INNER].tracker = new Tracker(this);
    }

    /** @returns {Tracker} */
    get #tracker() {
        return this[INNER].tracker;
    }

    get slots() {
        return this.#tracker.slots;
    }

    /** @param {Record<string, any>} all */
    set slots(all) {
        const entries = Object.entries(all ?? {});
        for (const name in this.slots) this.removeSlot(name);
        for (const [name, options] of entries) this.addSlot(options?.name ?? name, options);
    }

    /** @param {string} name */
    slot(name) {
        return this.slots[name];
    }

    /** Gives null if the name is taken. @param {string} name @param {Record<string, any>} [options] */
    addSlot(name, options) {
        const tracker = this.#tracker, settings = toSettings(options ?? {});
        if (tracker.slots[name = toName("a slot's name", name)]) return null;
        const awake = natives.wakeSound(this.entity), slot = tracker.slots[name] = new SoundSlot(tracker, name);
        slot[INNER].settings = settings;
        tracker.storeSlots();
        if (awake && settings.autoPlay) slot.play();
        return slot;
    }

    /** @param {string} name */
    removeSlot(name) {
        this.stop(name);
        if (delete this.slots[name]) this.#tracker.storeSlots();
    }

    /** Gives null if it makes no sound, as while it is switched off. @param {string} name */
    play(name) {
        return this.#tracker.play(toName("a slot's name", name));
    }

    /** With no name, these three are for every slot. @param {string} [name] */
    pause(name) {
        this.#tracker.steer(PAUSE, name || null);
    }

    /** @param {string} [name] */
    resume(name) {
        this.#tracker.steer(RESUME, name || null);
    }

    /** @param {string} [name] */
    stop(name) {
        this.#tracker.steer(STOP, name || null);
    }

    /** @param {string} name */
    isPlaying(name) {
        return this.slot(name)?.isPlaying ?? false;
    }

    /** @param {string} name */
    isPaused(name) {
        return this.slot(name)?.isPaused ?? false;
    }

    /** @param {string} name */
    isStopped(name) {
        return this.slot(name)?.isStopped ?? false;
    }

    /** @param {string} name */
    isLoaded(name) {
        return this.slot(name)?.isLoaded ?? false;
    }
}

class AudioListenerComponent extends api.AudioListenerComponent {}

/**
 * @param {Function} type @param {Columns} columns
 * @param {Record<string, (what: string, value: any) => unknown>} fields Each with what makes a value fit it.
 */
function defineFields(type, columns, fields) {
    for (const [field, fit] of Object.entries(fields)) {
        Object.defineProperty(type.prototype, field, {
            configurable: true,
            get() {
                const value = columns.get(this.entity, field);
                return typeof value === 'number' ? columns.number(this.entity, field, this[INNER][field]) : value;
            },
            set(value) {
                columns.set(this.entity, field, this[INNER][field] = fit(field, value));
            },
        });
    }
}

defineFields(AudioListenerComponent, listeners, { enabled: toFlag });
defineFields(SoundComponent, sounds, {
    enabled: toFlag, positional: toFlag, distanceModel: toName, volume: toShare, pitch: toPitch,
    refDistance: toAmount, maxDistance: toAmount, rollOffFactor: toAmount,
});

// A component costs nothing from tick to tick until something listens to it.
for (const type of [SoundComponent, SoundSlot, SoundInstance]) {
    for (const name of /** @type {const} */ (['on', 'once'])) {
        /** @this {any} @param {[string, Function]} args */
        const value = function (...args) {
            (this[INNER].slot ?? this)[INNER].tracker.watch();
            return EventHandler.prototype[name].apply(this, args);
        };
        Object.defineProperty(type.prototype, name, { value, writable: true, configurable: true });
    }
}

/** @param {string} name @param {new (entity: Entity) => any} Type @param {Columns} columns */
function kindOf(name, Type, columns) {
    const kind = {
        find: (/** @type {Entity} */ entity) => partsOf(entity)[name] = new Type(entity),

        /** Slots come last, so that they start with the other options in force. */
        add(/** @type {Entity} */ entity, /** @type {Record<string, any>} */ { slots, ...options }) {
            natives.setComponent(entity, columns.id, true);
            const component = kind.find(entity);
            return applyOptions(component, { ...options, slots }, () => kind.remove(entity, component));
        },

        /** @param {Entity} entity @param {any} component @param {boolean} [ending] */
        remove(entity, component, ending) {
            if (component[LISTENERS]) component.fire('beforeremove').off();
            if (!ending) columns.remove(entity);
            partsOf(entity)[name] = undefined;
        },
    };
    return kind;
}

export const offer = {
    system: new SoundSystem(),
    kinds: {
        sound: kindOf('sound', SoundComponent, sounds),
        audiolistener: kindOf('audiolistener', AudioListenerComponent, listeners),
    },
};
offers[api.SOUND] = offer;
