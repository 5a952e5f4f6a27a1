import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { Buttons } from './buttons.mjs';
import { wiring } from './devices.mjs';

/** @typedef {{ strongMagnitude?: number, weakMagnitude?: number }} Motors */

const BUTTON_COUNT = 17;
/** How far a trigger must be pulled to count as pressed. */
const TRIGGER_POINT = 0.12;

/** One pad, in the standard layout. */
export class GamePad {
    mapping = 'standard';
    connected = true;
    axes = [0, 0, 0, 0];

    [INNER] = { buttons: new Buttons(), values: new Array(BUTTON_COUNT).fill(0) };

    /** @param {number} index */
    constructor(index) {
        this.index = index;
        this.id = `Gamepad ${index + 1}`;
    }

    get buttons() {
        return this[INNER].values.map((_value, button) => this.getButton(button));
    }

    /** @param {number} button */
    getButton(button) {
        return {
            value: this.getValue(button),
            pressed: this.isPressed(button),
            touched: this.isTouched(button),
            wasPressed: this.wasPressed(button),
            wasReleased: this.wasReleased(button),
        };
    }

    /** @param {number} button */
    isPressed(button) {
        return this[INNER].buttons.isPressed(button);
    }

    /** @param {number} button */
    wasPressed(button) {
        return this[INNER].buttons.wasPressed(button);
    }

    /** @param {number} button */
    wasReleased(button) {
        return this[INNER].buttons.wasReleased(button);
    }

    /** @param {number} button */
    isTouched(button) {
        return this.getValue(button) > 0;
    }

    /** @param {number} button @returns {number} */
    getValue(button) {
        return this[INNER].values[button] ?? 0;
    }

    /** Zero inside the dead zone. @param {number} axis */
    getAxis(axis) {
        return Math.abs(this.axes[axis]) > wiring.deadZone ? this.axes[axis] : 0;
    }

    /** Nothing comes back from a pad, so this is always true. @param {Motors} [motors] */
    async pulse(intensity = 1, milliseconds = 200, motors = {}) {
        const { strongMagnitude = intensity, weakMagnitude = intensity } = motors;
        natives.rumble(0, milliseconds / 1000, strongMagnitude, weakMagnitude, this.index);
        return true;
    }
}

/** @param {GamePad} pad @param {number} button @param {number} value */
export function setButton(pad, button, value) {
    if (button >= BUTTON_COUNT) return;
    pad[INNER].values[button] = value;
    pad[INNER].buttons.set(button, value > TRIGGER_POINT);
}
