// Plays an anim component's states through the world's animation component, from which the pose is drawn.
import { animations, modelNodes, models } from '../appearance/columns.mjs';
import { outlineAt } from '../assets/files.mjs';
import { natives } from '../natives.mjs';
import { ANY, emptyGraph, END, requireName, START, takeTransition } from './graph.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { Graph, State } from './graph.mjs' */
/**
 * @typedef {object} Values
 * @property {Graph} graph
 * @property {number} speed
 * @property {boolean} enabled
 * @property {boolean} playing
 * @property {boolean} activate
 * @property {string} active
 * @property {string | null} previous
 * @property {string} interruption That of the transition to the active state.
 * @property {number} progress When transitions were last looked for.
 */

/**
 * Whose transitions can cut a cross-fade short: the previous state's, or the active one's.
 * @type {Record<string, number[]>}
 */
const INTERRUPTERS = {
    PREV_STATE: [0], NEXT_STATE: [1], PREV_STATE_NEXT_STATE: [0, 1], NEXT_STATE_PREV_STATE: [1, 0],
};

/** @param {Entity} entity */
function hasModel(entity) {
    natives.ownAppearance(entity);
    return models.has(entity);
}

/** Keeps a clip's time finite, however long it plays. @param {number} value */
export const bounded = (value) => Math.min(Math.max(value, -1e9), 1e9) || 0;

export class Player {
    /** @type {Entity | null} */
    #holder = null;
    /** Whether a state was entered while there was no model to show it. */
    #unshown = false;

    /** @param {Entity} entity @param {() => void} wake Called when `needsAdvancing` may have become true. */
    constructor(entity, wake) {
        this.entity = entity;
        this.wake = wake;
        // The game file, or a behavior, may be playing a clip already.
        const playing = Boolean(animations.get(entity, 'currentClip'));
        /** @type {Values} */
        this.values = {
            graph: emptyGraph(), speed: playing ? animations.get(entity, 'currentRate') : 1, enabled: true, playing,
            activate: true, active: START, previous: null, interruption: 'NONE', progress: 0,
        };
    }

    /** The entity that has the model: this one, the one whose node it is, or the first below it. @returns {Entity} */
    get holder() {
        if (!this.#holder || !models.has(this.#holder)) {
            const { entity } = this;
            this.#holder = hasModel(entity) ? entity : modelNodes.get(entity, 'model') ?? entity.findOne(hasModel);
        }
        return this.#holder ?? this.entity;
    }

    /** @returns {string | undefined} */
    get path() {
        return models.get(this.holder, 'asset');
    }

    /**
     * Each of the model's clips is also a state, under its own name.
     * @param {unknown} name @returns {State | undefined}
     */
    find(name) {
        const assigned = this.values.graph.states.find((state) => state.name === name);
        if (assigned) return assigned;
        const clips = outlineAt(this.path)?.clips ?? [];
        const clip = clips.find((each) => each.name === name) ?? clips.find((_, index) => name === `clip:${index}`);
        return clip && { name: clip.name, speed: 1, loop: true, clip: String(name), duration: clip.seconds };
    }

    /** How the world names a state's clip. @param {State | undefined} state */
    #clipOf(state) {
        const { file = this.path, clip = '' } = state ?? {};
        return file === this.path ? clip : `${file}#${clip}`;
    }

    /** Another kind of rule may have changed the clip. @returns {State | undefined} */
    get state() {
        const own = this.find(this.values.active), clip = animations.get(this.holder, 'currentClip');
        if (!clip || this.#clipOf(own) === clip) return own;
        return this.values.graph.states.find((state) => this.#clipOf(state) === clip) ?? this.find(clip);
    }

    get seconds() {
        const [seconds] = natives.clipProgress(this.holder);
        return animations.get(this.holder, 'currentLoop') ? seconds
            : Math.min(Math.max(seconds, 0), this.state?.duration ?? 0);
    }

    get progress() {
        const { state } = this;
        if (!state) return 1;
        return state.duration ? this.seconds / state.duration : 1;
    }

    /** From 0 to 1, and 1 if no fade is under way. */
    get fade() {
        return natives.clipProgress(this.holder)[1];
    }

    /** @param {State | undefined} state */
    #rateOf(state) {
        const { playing, enabled, speed } = this.values;
        return playing && enabled ? bounded(speed * (state?.speed ?? 1)) : 0;
    }

    refreshRates() {
        natives.setClipRates(this.holder, this.#rateOf(this.state), this.#rateOf(this.find(this.values.previous)));
    }

    /**
     * @param {string} name @param {number} [fade] In seconds.
     * @param {number | null} [offset] In lengths of the clip.
     */
    enter(name, fade = 0, offset = null) {
        const { values } = this, state = this.find(name);
        if (!state && name !== START) {
            const clips = outlineAt(this.path)?.clips ?? [];
            requireName('anim state', name, [...values.graph.states, ...clips].map((each) => each.name));
        }
        const { loop = true, duration = 0, speed = 1 } = state ?? {};
        const progress = offset ?? (speed * values.speed < 0 && !loop ? 1 : 0);
        Object.assign(values, { previous: this.state?.name ?? START, active: name, interruption: 'NONE', progress });
        const ticks = Math.min(Math.round(Math.max(fade, 0) * natives.ticksPerSecond()), 2 ** 31);
        const seconds = bounded(progress * duration);
        natives.playClip(this.holder, this.#clipOf(state), loop, seconds, this.#rateOf(state), ticks);
        this.#unshown = !this.#holder;
        if (this.needsAdvancing) this.wake();
    }

    /** Takes the graph's next transition, if one is open. */
    advance() {
        const { values } = this;
        if (this.#unshown && models.has(this.holder)) this.enter(values.active);
        if (!values.playing || !values.enabled) return;
        const { state, progress } = this, name = state?.name ?? START;
        const active = { name, loop: state?.loop ?? false, before: values.progress, now: progress };
        values.progress = progress;
        const sides = this.fade < 1 ? INTERRUPTERS[values.interruption] : [1];
        if (!sides) return;
        const sources = [...sides.map((side) => side ? name : values.previous ?? START), ANY];
        const taken = takeTransition(values.graph, sources, active);
        if (!taken) return;
        const to = taken.to === END ? values.graph.transitions.find(({ from }) => from === START)?.to : taken.to;
        this.enter(to ?? START, taken.time, taken.transitionOffset);
        values.interruption = taken.interruptionSource;
    }

    /** Whether `advance` could ever do anything, with the graph as it is. */
    get needsAdvancing() {
        const { graph: { transitions }, active } = this.values;
        return this.#unshown || transitions.some(({ from, conditions }) =>
            from !== START || (active === START && conditions.length > 0));
    }
}
