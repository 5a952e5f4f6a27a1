// setTimeout and its kin, on game time. Times are in ticks, and need not be whole.
import { noteOwnerless } from './declarations.mjs';
import { natives } from './natives.mjs';
import { disown, own } from './ownership.mjs';
import { INNER } from './symbols.mjs';

/** @import { Script } from './script.mjs' */

/** The least delay, which means the next tick. */
export const SOON = 1e-3;
/** A time that means as soon as the running callback returns. */
export const AT_ONCE = -1;

/** `queue` is a binary heap, earliest first. @type {{ lastId: number, queue: Timer[] }} */
export const timers = { lastId: 0, queue: [] };
const { queue } = timers;
/** @type {Map<unknown, Timer>} */
const byId = new Map();

/** @param {Timer} a @param {Timer} b */
const before = (a, b) => a.due < b.due || (a.due === b.due && a.id < b.id);

/** Puts a timer where it belongs, starting from a free place. @param {Timer} timer @param {number} place */
function settle(timer, place) {
    for (;;) {
        let next = (place - 1) >> 1;
        if (place === 0 || !before(timer, queue[next])) {
            next = 2 * place + 1;
            if (next + 1 < queue.length && before(queue[next + 1], queue[next])) next++;
            if (next >= queue.length || !before(queue[next], timer)) break;
        }
        (queue[place] = queue[next]).place = place;
        queue[place = next] = timer;
    }
    (queue[place] = timer).place = place;
    natives.setNextDue(queue[0].due);
}

export class Timer {
    /**
     * @param {Script | undefined} owner @param {number} due @param {Function} callback
     * @param {unknown[]} [args] @param {number} [period] Zero for a timer that rings once.
     */
    constructor(owner, due, callback, args = [], period = 0) {
        this.id = ++timers.lastId;
        this.owner = owner;
        this.due = due;
        this.period = period;
        this.callback = callback;
        this.args = args;
        this.place = queue.length;
        byId.set(this.id, this);
        if (owner) own(owner, this, false);
        else noteOwnerless(this);
        settle(this, this.place);
    }

    off() {
        if (!byId.delete(this.id)) return;
        disown(this.owner, this);
        const last = /** @type {Timer} */ (queue.pop());
        if (last !== this) settle(last, this.place);
        else if (queue.length === 0) natives.setNextDue(Infinity);
    }
}

/** Work of the engine's own for the start of the next tick. A saved game does not count it among the timers. */
export class Chore {
    /** @type {Timer | undefined} */
    #timer;
    #work;

    /** @param {() => void} work */
    constructor(work) {
        this.#work = work;
    }

    request() {
        if (this.#timer && byId.get(this.#timer.id) === this.#timer) return;
        this.#timer = Object.assign(new Timer(undefined, natives.now() + SOON, this.#work), { [INNER]: this });
    }

    cancel() {
        this.#timer?.off();
    }
}

/** For timers whose ids and times have changed. There must be no others. @param {Timer[]} changed */
export function replaceTimers(changed) {
    queue.length = 0;
    byId.clear();
    for (const timer of changed) {
        byId.set(timer.id, timer);
        settle(timer, queue.length);
    }
}

/** A script opts in by a field of its own, or a static one. @param {any} script */
export const runsWhilePaused = (script) => Boolean(script?.runsWhilePaused ?? script?.constructor.runsWhilePaused);

/** A paused tick does not count for the timers of scripts that stand still, nor for those of no script. */
export function holdTimers() {
    for (const timer of queue) {
        if (timer.due !== AT_ONCE && !(INNER in timer) && !runsWhilePaused(timer.owner)) timer.due++;
    }
    for (const timer of queue.splice(0)) settle(timer, queue.length);
}

/** Rings the earliest timer, and returns its owner. */
export function ringNext() {
    const timer = queue[0];
    if (timer.period > 0) {
        timer.due = Math.max(timer.due + timer.period, natives.now() + SOON);
        settle(timer, 0);
    } else {
        timer.off();
    }
    natives.callAs(timer.owner, timer.callback, undefined, ...timer.args);
    return timer.owner;
}

/** @param {boolean} repeats */
const starter = (repeats) => (/** @type {Function} */ callback, milliseconds = 0, /** @type {unknown[]} */ ...args) => {
    if (typeof callback !== 'function') {
        throw new TypeError(`a timer's callback must be a function, but it is ${typeof callback}`);
    }
    const delay = Math.max(Number(milliseconds) * natives.ticksPerSecond() / 1000 || 0, SOON);
    return new Timer(natives.running(), natives.now() + delay, callback, args, repeats ? delay : 0).id;
};

/** @param {number} [id] */
const clear = (id) => byId.get(id)?.off();

globalThis.setTimeout = starter(false);
globalThis.setInterval = starter(true);
globalThis.clearTimeout = clear;
globalThis.clearInterval = clear;
