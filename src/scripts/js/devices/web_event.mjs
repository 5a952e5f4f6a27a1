import { INNER } from '../symbols.mjs';

/** The web's `Event`. */
export class Event {
    /** @type {unknown} */
    target = null;
    /** @type {unknown} */
    currentTarget = null;
    defaultPrevented = false;
    timeStamp = performance.now();

    [INNER] = { stopped: false, stoppedAtOnce: false };

    /** @param {string} type @param {{ bubbles?: boolean }} [options] */
    constructor(type, options) {
        this.type = type;
        this.bubbles = options?.bubbles ?? false;
    }

    preventDefault() {
        this.defaultPrevented = true;
    }

    stopPropagation() {
        this[INNER].stopped = true;
    }

    stopImmediatePropagation() {
        this[INNER] = { stopped: true, stoppedAtOnce: true };
    }
}
