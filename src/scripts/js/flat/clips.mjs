// A sprite's clips. They are the JSON of its `animator`, and which one plays is in its fields, so nothing is kept here.
import { app } from '../app.mjs';
import { listen } from '../events.mjs';
import { natives } from '../natives.mjs';
import { INNER, LISTENERS } from '../symbols.mjs';
import * as api from './api.mjs';
import { sprites } from './api.mjs';
import { parse } from './fields.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { SpriteComponent } from './sprite.mjs' */

/** @param {Entity} entity */
export const animatorOf = (entity) => parse(sprites.get(entity, 'animator'));

/** A clip by name, or the animator's own frames. @param {Entity} entity @param {string} name */
export function runOf(entity, name = sprites.get(entity, 'clip')) {
    const animator = animatorOf(entity);
    const run = Object.hasOwn(animator.clips ?? {}, name) ? animator.clips[name] : animator;
    const count = run.frames?.length ?? 0, ticksPerFrame = run.ticksPerFrame ?? animator.ticksPerFrame ?? 6;
    return { count, ticksPerFrame, ticks: count * ticksPerFrame, loop: run.loop ?? true, art: run.art };
}

/** How many times the playing clip has reached its end. @param {Entity} entity */
function lapsOf(entity) {
    const { ticks, loop } = runOf(entity), laps = ticks > 0 ? Math.floor(sprites.get(entity, 'clipTicks') / ticks) : 0;
    return loop ? laps : Math.min(laps, 1);
}

/** Those that someone listens to, with the laps that each has told of. @type {Map<SpriteComponent, number>} */
const watched = new Map();
let isPolling = false;

function poll() {
    for (const [component, told] of watched) {
        if (!natives.isAlive(component.entity) || !sprites.has(component.entity)) {
            watched.delete(component);
            continue;
        }
        const laps = lapsOf(component.entity);
        watched.set(component, laps);
        if (laps > told) announce(component, runOf(component.entity).loop ? 'loop' : 'end');
    }
}

/** @param {SpriteComponent} component */
export function watch(component) {
    if (!watched.has(component)) watched.set(component, lapsOf(component.entity));
    if (!isPolling) listen(app, 'update', poll, watched, false);
    isPolling = true;
}

/** Fires it on the playing clip and its component. @param {SpriteComponent} component @param {string} event */
export function announce(component, event) {
    if (event === 'play' && watched.has(component)) watched.set(component, 0);
    if (!component[LISTENERS] && !component[INNER].clips) return;
    const clip = component.currentClip;
    clip?.fire(event);
    component.fire(event, clip);
}

/**
 * Adds a listener, to a component or one of its clips.
 * @param {SpriteComponent} component @param {any} handler @param {any[]} args
 */
export function listenToClips(component, handler, [name, callback, scope = handler], once = false) {
    if (name === 'end' || name === 'loop') watch(component);
    return listen(handler, name, callback, scope, once);
}

export class SpriteAnimationClip extends api.SpriteAnimationClip {
    /** @type {SpriteComponent} */
    [INNER];

    /** @param {SpriteComponent} component @param {string} name */
    constructor(component, name) {
        super();
        this[INNER] = component;
        this.name = name;
    }

    get #run() {
        return runOf(this[INNER].entity, this.name);
    }

    get #isCurrent() {
        return sprites.get(this[INNER].entity, 'clip') === this.name;
    }

    get fps() {
        return natives.ticksPerSecond() / this.#run.ticksPerFrame;
    }

    get loop() {
        return this.#run.loop;
    }

    get duration() {
        return this.#run.ticks / natives.ticksPerSecond();
    }

    get frame() {
        return this.#isCurrent ? this[INNER].frame : 0;
    }

    set frame(frame) {
        if (this.#isCurrent) this[INNER].frame = frame;
    }

    /** It stays so while it is paused. */
    get isPlaying() {
        return this.#isCurrent && !this[INNER][INNER].stopped && (this.loop || lapsOf(this[INNER].entity) < 1);
    }

    get isPaused() {
        return this.isPlaying && sprites.get(this[INNER].entity, 'paused');
    }

    /** @param {any[]} args */
    on(...args) {
        return listenToClips(this[INNER], this, args);
    }

    /** @param {any[]} args */
    once(...args) {
        return listenToClips(this[INNER], this, args, true);
    }

    play() {
        this[INNER].play(this.name);
    }

    pause() {
        if (this.#isCurrent) this[INNER].pause();
    }

    resume() {
        if (this.#isCurrent) this[INNER].resume();
    }

    stop() {
        if (this.#isCurrent) this[INNER].stop();
    }
}
