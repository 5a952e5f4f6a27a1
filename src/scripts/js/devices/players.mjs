// `app.players` and `entity.input`: each player's actions and axes. It is loaded when a script first asks for one.
import { offers } from '../late.mjs';
import { Vec2, Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';

const MOST_PLAYERS = 8;

/** One player's input on this tick. It holds nothing but the number, so it can be kept. */
class Player {
    /** @param {number} index */
    constructor(index) {
        this.index = index;
        Object.freeze(this);
    }

    /** False for one who has left, or has yet to join. */
    get present() {
        return natives.isPresent(this.index);
    }

    /** @param {string} action */
    isPressed(action) {
        return natives.isPressed(this.index, action);
    }

    /** Whether it began on this tick. @param {string} action */
    wasPressed(action) {
        return natives.wasPressed(this.index, action);
    }

    /** From -1 to 1. @param {string} name */
    axis(name) {
        return natives.axis(this.index, name);
    }

    /** How far the view was turned on this tick, in pixels to the left and up. */
    get look() {
        return new Vec2(...natives.look(this.index));
    }

    /** From the middle of the view, to the right and up, in halves of its height. */
    get pointer() {
        const point = natives.pointer(this.index);
        return point && new Vec2(...point);
    }

    /** The point of the world that is under the pointer: in 3D, on the level plane at this height. */
    aim(height = 0) {
        const point = natives.aim(this.index, height);
        return point && new Vec3(...point);
    }

    /** Each motor goes from 0 to 1. */
    rumble(seconds = 0.2, strong = 1, weak = strong) {
        natives.rumble(this.index, seconds, strong, weak);
    }

    capturePointer(captured = true) {
        natives.capturePointer(this.index, captured);
    }

    /** The next control that the player presses becomes this action's. @param {string} name */
    rebind(name) {
        natives.rebind(this.index, name);
    }

    resetControls() {
        natives.resetControls(this.index);
    }

    /** Asks for a `controlLabel` event on the app for each action and each half of an axis. */
    labelControls() {
        natives.labelControls(this.index);
    }
}

const everyone = Array.from({ length: MOST_PLAYERS }, (_, index) => new Player(index));
/** @type {readonly Player[]} */
let seated = [];

offers['devices/players.mjs'] = {
    everyone,
    list() {
        if (seated.length !== natives.playerCount()) seated = Object.freeze(everyone.slice(0, natives.playerCount()));
        return seated;
    },
};
