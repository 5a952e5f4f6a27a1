// Promises on game time. One whose script is destroyed never settles.
import { EventHandler } from './events.mjs';
import { natives } from './natives.mjs';
import { disown, own } from './ownership.mjs';
import { AT_ONCE, SOON, Timer } from './timers.mjs';

/** @import { Script } from './script.mjs' */

/** @param {Script | undefined} script */
const ended = (script) => script !== undefined && !natives.isLive(script);

/** @param {Script | undefined} owner @param {number} time @param {Function} resolve @param {unknown} [value] */
function resumeAt(owner, time, resolve, value) {
    if (!ended(owner)) own(owner, new Timer(owner, time, resolve, [value]), true);
}

/** @param {Script | undefined} owner @param {number} amount @param {number} ticksEach @returns {Promise<void>} */
export function waitForTime(owner, amount, ticksEach) {
    if (typeof amount !== 'number' || !(amount >= 0)) {
        throw new RangeError(`the time to wait must be a number from 0 up, but it is ${String(amount)}`);
    }
    return new Promise((resolve) => {
        resumeAt(owner, natives.now() + Math.max(amount * ticksEach, SOON), resolve);
    });
}

/** @param {Script | undefined} owner @param {EventHandler} handler @param {string} name @returns {Promise<any>} */
export function waitForEvent(owner, handler, name) {
    if (!(handler instanceof EventHandler) || typeof name !== 'string') {
        throw new TypeError("waitEvent takes what fires the event and then its name, as in waitEvent(this.app, 'won')");
    }
    return new Promise((resolve) => {
        if (ended(owner)) return;
        // By way of a timer, so that what follows the `await` runs as the owner and not as whoever fired.
        const handle = handler.once(name, (/** @type {unknown} */ value) => {
            disown(owner, handle);
            resumeAt(owner, AT_ONCE, resolve, value);
        }, null);
        own(owner, handle, true);
    });
}

/** Resumes before `update`, this many ticks from now. */
export const waitTicks = (count = 1) => waitForTime(natives.running(), count, 1);

/** Resumes before `update`, on the first tick by which this much game time has passed. @param {number} seconds */
export const waitSeconds = (seconds) => waitForTime(natives.running(), seconds, natives.ticksPerSecond());

/** Resumes with the event's first argument. @param {EventHandler} handler @param {string} name */
export const waitEvent = (handler, name) => waitForEvent(natives.running(), handler, name);
