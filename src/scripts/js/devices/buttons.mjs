import { natives } from '../natives.mjs';

/** The keys or buttons of one device. Each change is stamped with its tick, so nothing needs clearing between ticks. */
export class Buttons {
    /** @type {Record<number, { holders: number, pressedAt: number, releasedAt: number } | undefined>} */
    #states = Object.create(null);

    /** Two keys may share a number, as the Shift keys do. @param {number} button @param {boolean} down */
    change(button, down) {
        const state = this.#states[button] ??= { holders: 0, pressedAt: -1, releasedAt: -1 };
        if (down && state.holders++ === 0) state.pressedAt = natives.now();
        if (!down && state.holders > 0 && --state.holders === 0) state.releasedAt = natives.now();
    }

    /** For a button that has its number to itself. @param {number} button @param {boolean} down */
    set(button, down) {
        if (down !== this.isPressed(button)) this.change(button, down);
    }

    /** @param {number} button */
    isPressed(button) {
        return (this.#states[button]?.holders ?? 0) > 0;
    }

    /** @param {number} button */
    wasPressed(button) {
        return this.#states[button]?.pressedAt === natives.now();
    }

    /** @param {number} button */
    wasReleased(button) {
        return this.#states[button]?.releasedAt === natives.now();
    }
}

export const keys = new Buttons(), mouseButtons = new Buttons();
