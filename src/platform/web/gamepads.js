// Gamepads. A browser tells only how they are now, so the events are what has changed since the last look.
import { Kind } from './events.js';

/** @import { Emit } from './events.js' */

const mostPads = 8, standardButtons = 17, standardAxes = 4;
const longestRumbleSeconds = 5; // Browsers refuse more.

function connectedPads() {
    try {
        return [...navigator.getGamepads()].filter((pad) => pad !== null).filter((pad) => pad.connected);
    } catch {
        return []; // A frame may forbid them.
    }
}

export class Gamepads {
    /**
     * By `Event::pad`. `number` is the browser's for it.
     * @type {({number: number, buttons: number[], axes: number[]} | null)[]}
     */
    #places = Array(mostPads).fill(null);
    #emit;

    /** @param {Emit} emit */
    constructor(emit) {
        this.#emit = emit;
    }

    look() {
        const connected = connectedPads();
        for (const [pad, place] of this.#places.entries()) {
            if (!place || connected.some(({ index }) => index === place.number)) continue;
            this.#places[pad] = null;
            this.#emit({ kind: Kind.PadDisconnect, pad });
        }
        for (const { index, buttons, axes } of connected) {
            const pad = this.#placeFor(index), place = this.#places[pad];
            if (!place) continue;
            this.#report(Kind.PadButton, pad, place.buttons, buttons.map(({ value }) => value));
            this.#report(Kind.PadAxis, pad, place.axes, axes);
        }
    }

    /**
     * Gives false if the pad has no motors.
     * @param {number} pad
     * @param {number} strong
     * @param {number} weak
     * @param {number} seconds
     */
    rumble(pad, strong, weak, seconds) {
        const motors = connectedPads().find(({ index }) => index === this.#places[pad]?.number)?.vibrationActuator;
        const upTo = (/** @type {number} */ most, /** @type {number} */ value) => value > 0 ? Math.min(value, most) : 0;
        motors?.playEffect('dual-rumble', {
            strongMagnitude: upTo(1, strong),
            weakMagnitude: upTo(1, weak),
            duration: 1000 * upTo(longestRumbleSeconds, seconds),
        }).catch(() => {});
        return Boolean(motors);
    }

    /**
     * Gives -1 if the pad is new and there is no room for it.
     * @param {number} number
     */
    #placeFor(number) {
        const known = this.#places.findIndex((place) => place?.number === number);
        const pad = known >= 0 ? known : this.#places.indexOf(null);
        if (known >= 0 || pad < 0) return pad;
        this.#places[pad] = { number, buttons: Array(standardButtons).fill(0), axes: Array(standardAxes).fill(0) };
        this.#emit({ kind: Kind.PadConnect, pad });
        return pad;
    }

    /**
     * @param {number} kind
     * @param {number} pad
     * @param {number[]} reported Is brought up to date.
     * @param {readonly number[]} values
     */
    #report(kind, pad, reported, values) {
        for (const [index, before] of reported.entries()) {
            const value = reported[index] = values[index] ?? 0;
            if (value !== before) this.#emit({ kind, pad, index, value });
        }
    }
}
