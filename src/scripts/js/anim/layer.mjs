import { checkNumber } from '../appearance/columns.mjs';
import { AnimTrack } from '../assets/api.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { ANY, END, START, toTransition } from './graph.mjs';
import { bounded } from './player.mjs';

/** @import { Player } from './player.mjs' */

/** `entity.anim.baseLayer`. */
export class AnimComponentLayer {
    /** @type {Player} */
    [INNER];

    /** @param {Player} player */
    constructor(player) {
        this[INNER] = player;
    }

    get name() {
        return this[INNER].values.graph.layer;
    }

    get states() {
        return [START, ...this[INNER].values.graph.states.map(({ name }) => name), END, ANY];
    }

    /** Whether every state has a clip. */
    get playable() {
        return this[INNER].values.graph.states.every(({ clip }) => clip !== undefined);
    }

    get playing() {
        return this[INNER].values.playing;
    }

    set playing(playing) {
        const player = this[INNER];
        player.values.playing = Boolean(playing);
        player.refreshRates();
        if (!player.state && this.playable) player.advance();
    }

    get activeState() {
        return this[INNER].state?.name ?? START;
    }

    get previousState() {
        return this[INNER].values.previous;
    }

    get activeStateDuration() {
        return this[INNER].state?.duration ?? 0;
    }

    /** In lengths of the clip. It goes on past 1 in a state that loops. */
    get activeStateProgress() {
        return this[INNER].progress;
    }

    get activeStateCurrentTime() {
        return this[INNER].seconds;
    }

    set activeStateCurrentTime(seconds) {
        const player = this[INNER];
        natives.seekClip(player.holder, bounded(checkNumber('activeStateCurrentTime', seconds)));
        player.values.progress = player.progress;
    }

    get transitioning() {
        return this[INNER].fade < 1;
    }

    get transitionProgress() {
        return this.transitioning ? this[INNER].fade : null;
    }

    /** Goes on playing; given a state, from the start of that. @param {string} [name] */
    play(name) {
        if (name) this[INNER].enter(name);
        this.playing = true;
    }

    pause() {
        this.playing = false;
    }

    /** Goes back to the start of the graph. */
    reset() {
        this[INNER].enter(START);
        this[INNER].values.previous = null;
        this.playing = this[INNER].values.playing;
    }

    /** @param {string} to @param {number} [seconds] Of the cross-fade. @param {number | null} [offset] From 0 to 1. */
    transition(to, seconds = 0, offset = null) {
        const player = this[INNER];
        if (offset !== null) checkNumber("a transition's offset", offset);
        if (player.values.activate && !player.state) player.values.playing = true;
        player.enter(to, checkNumber("a transition's time", seconds), offset);
    }

    /**
     * Gives a state its clip, and makes the state if need be. The first state of all is the one to start in.
     * @param {string} name @param {any} track @param {number} [speed] @param {boolean} [loop]
     */
    assignAnimation(name, track, speed, loop) {
        if (!(track instanceof AnimTrack)) {
            throw new TypeError("assignAnimation takes a clip's resource, such as container.animations[0].resource");
        }
        if (speed !== undefined) checkNumber("a state's speed", speed);
        const player = this[INNER], { graph } = player.values, wasPlayable = this.playable && graph.states.length > 0;
        let state = graph.states.find((each) => each.name === name);
        if (!state) graph.states.push(state = { name: String(name), speed: 1, loop: true });
        if (graph.transitions.length === 0) graph.transitions.push(toTransition({ from: START, to: state.name }));
        const { [INNER]: { path: file }, name: clip, duration } = /** @type {any} */ (track);
        Object.assign(state, {
            file,
            clip,
            duration,
            speed: speed ?? state.speed,
            loop: Boolean(loop ?? state.loop),
        });
        if (player.values.active === name) player.enter(name);
        if (!wasPlayable && this.playable) this.playing = player.values.playing || player.values.activate;
    }
}
