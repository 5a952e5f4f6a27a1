// `entity.particlesystem`: PlayCanvas's component, or the emitters of the game file's `particles`.
import { checkNumber } from '../appearance/columns.mjs';
import { registerColumnsKind } from '../appearance/component.mjs';
import { offers } from '../late.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import * as api from './api.mjs';
import { emitters } from './api.mjs';
import { defineFields, parse } from './fields.mjs';
import { DEFAULTS, emitterOf } from './particle_options.mjs';

/** @typedef {Record<string, any>} Emitter */

class ParticleSystemComponent extends api.ParticleSystemComponent {
    /** @returns {Emitter[]} */
    get #all() {
        return parse(emitters.get(this.entity, 'particles')).emitters ?? [];
    }

    /** The places of the emitter of that id, or else of all that are no other's heir. @param {string} [id] */
    #find(id) {
        const all = this.#all, ids = all.map((emitter) => emitter.id);
        if (id !== undefined && !ids.includes(id)) {
            throw new RangeError(`there is no emitter '${id}'; ${natives.suggest(String(id), ids)}`);
        }
        const heirs = all.flatMap(({ onDeath = [] }) => onDeath.map((/** @type {Emitter} */ death) => death.emitter));
        return [...ids.keys()].filter((place) => id === undefined ? !heirs.includes(ids[place]) : ids[place] === id);
    }

    /** @param {number} place @param {number} grace Seconds past its duration that still count. */
    #isEmitting(place, grace = 0) {
        const { loop = true, duration = 1 } = this.#all[place];
        return Boolean(emitters.get(this.entity, 'playing') >> place & 1) &&
            (loop || emitters.get(this.entity, `ages${place}`) < (duration + grace) * natives.ticksPerSecond());
    }

    /** Starts what is not running. @param {string} [id] */
    play(id) {
        this.unpause();
        for (const place of this.#find(id)) {
            if (!this.#isEmitting(place)) natives.emitParticles(this.entity, place, 0);
        }
    }

    /** The particles that there are live out their lives. @param {string} [id] */
    stop(id) {
        const stopped = this.#find(id).reduce((bits, place) => bits | 1 << place, 0);
        emitters.set(this.entity, 'playing', emitters.get(this.entity, 'playing') & ~stopped);
    }

    /** Takes it back to its start. */
    reset() {
        for (const place of this.#all.keys()) emitters.set(this.entity, `ages${place}`, 0);
    }

    pause() {
        emitters.set(this.entity, 'paused', true);
    }

    unpause() {
        emitters.set(this.entity, 'paused', false);
    }

    /** Whether it is letting particles out, or those of one round may still be alive. */
    isPlaying() {
        return !emitters.get(this.entity, 'paused') &&
            this.#all.some(({ lifetime = 1 }, place) => this.#isEmitting(place, lifetime.max ?? lifetime));
    }

    /** Lets out so many particles at once, from the first emitter unless it names another. @param {string} [id] */
    emit(count = 1, id) {
        const whole = Math.min(Math.floor(checkNumber('count', count)), 65536);
        if (whole > 0) natives.emitParticles(this.entity, this.#find(id)[0] ?? 0, whole);
    }

    /** Takes up changes that were made inside its curves. */
    rebuild() {
        const { options } = this[INNER];
        if (options) emitters.set(this.entity, 'particles', JSON.stringify({ emitters: [emitterOf(options)] }));
    }
}

defineFields(ParticleSystemComponent, emitters, { enabled: 'visible' });

for (const [name, initial] of Object.entries(DEFAULTS)) {
    Object.defineProperty(ParticleSystemComponent.prototype, name, {
        configurable: true,
        get() {
            return this[INNER].options?.[name] ?? initial;
        },
        set(value) {
            const { options } = this[INNER];
            if (!options) throw new Error(`these particles are the game file's, so set their ${name} there`);
            if (options[name] === value) return;
            options[name] = typeof initial === 'number' ? checkNumber(name, value) : value;
            this.rebuild();
        },
    });
}

offers['flat/particle_system.mjs'] = {
    particlesystem: registerColumnsKind('particlesystem', ParticleSystemComponent, emitters, {
        start(component, given) {
            const options = component[INNER].options = { ...DEFAULTS };
            for (const [name, initial] of Object.entries(DEFAULTS)) {
                const value = given[name] ?? initial;
                options[name] = typeof initial === 'number' ? checkNumber(name, value) : value;
            }
            component.rebuild();
            if (options.autoPlay) component.play();
        },
        copy(source, copy) {
            if (source[INNER].options) copy[INNER].options = { ...source[INNER].options };
        },
    }),
};
