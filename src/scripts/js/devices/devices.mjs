// The objects through which scripts read input. feed.mjs tells them of it.
import { MOUSEBUTTON_NONE } from '../constants.mjs';
import { EventHandler } from '../events.mjs';
import { onInput } from '../input.mjs';
import { natives } from '../natives.mjs';
import { keys, mouseButtons } from './buttons.mjs';

/** @import { InputEvent } from '../input.mjs' */
/** @import { GamePad, Motors } from './gamepad.mjs' */
/** An event as a browser would give it. @typedef {Record<string, any>} WebEvent */

/** What takes the input, and what hears of it. */
export const wiring = {
    /** @type {((event: InputEvent) => void) | undefined} */
    feed: undefined,
    /** @type {((event: WebEvent) => void) | undefined} */
    page: undefined,
    /** @type {Set<Keyboard>} */
    keyboards: new Set(),
    /** @type {Set<Mouse>} */
    mice: new Set(),
    /** @type {Set<GamePads>} */
    gamepads: new Set(),
    /** @type {Set<TouchDevice>} */
    touchDevices: new Set(),
    pointerLocked: false,
    /** For when the mouse is `locked` and `freed`. @type {Record<string, Function | undefined>} */
    lockCallbacks: {},
    /** The connected pads, in the order in which they came. @type {GamePad[]} */
    pads: [],
    deadZone: 0.25,
};

onInput((events) => {
    if (!wiring.feed) natives.load('devices/feed.mjs');
    for (const event of events) wiring.feed?.(event);
});

/** @param {number | string} key */
const toKeyCode = (key) => typeof key === 'string' ? key.toUpperCase().charCodeAt(0) : key;

export class KeyboardEvent {
    /** @param {Keyboard} [_keyboard] @param {WebEvent} [event] */
    constructor(_keyboard, event) {
        this.key = event?.keyCode ?? null;
        this.element = event?.target ?? null;
        this.event = event ?? null;
    }
}

/** Fires `keydown` and `keyup`. Every instance reads the same keys. */
export class Keyboard extends EventHandler {
    static EVENT_KEYDOWN = 'keydown';
    static EVENT_KEYUP = 'keyup';

    /** @param {unknown} [element] */
    constructor(element) {
        super();
        if (element) this.attach();
    }

    attach() {
        wiring.keyboards.add(this);
    }

    detach() {
        wiring.keyboards.delete(this);
    }

    /** @param {number | string} key */
    isPressed(key) {
        return keys.isPressed(toKeyCode(key));
    }

    /** @param {number | string} key */
    wasPressed(key) {
        return keys.wasPressed(toKeyCode(key));
    }

    /** @param {number | string} key */
    wasReleased(key) {
        return keys.wasReleased(toKeyCode(key));
    }

    update() {}
}

export class MouseEvent {
    /** @param {Mouse} _mouse @param {WebEvent} event */
    constructor(_mouse, event) {
        this.x = event.clientX;
        this.y = event.clientY;
        this.dx = event.movementX;
        this.dy = event.movementY;
        this.button = event.type === 'mousedown' || event.type === 'mouseup' ? event.button : MOUSEBUTTON_NONE;
        this.buttons = [0, 1, 2].map((button) => mouseButtons.isPressed(button));
        this.wheelDelta = Math.sign(event.deltaY ?? 0);
        this.ctrlKey = event.ctrlKey;
        this.altKey = event.altKey;
        this.shiftKey = event.shiftKey;
        this.metaKey = event.metaKey;
        this.element = event.target;
        this.event = event;
    }

    get wheel() {
        return this.wheelDelta * -2;
    }
}

/** Fires `mousemove`, `mousedown`, `mouseup` and `mousewheel`. Every instance reads the same buttons. */
export class Mouse extends EventHandler {
    static EVENT_MOUSEMOVE = 'mousemove';
    static EVENT_MOUSEDOWN = 'mousedown';
    static EVENT_MOUSEUP = 'mouseup';
    static EVENT_MOUSEWHEEL = 'mousewheel';

    static isPointerLocked() {
        return wiring.pointerLocked;
    }

    constructor() {
        super();
        this.attach();
    }

    attach() {
        wiring.mice.add(this);
    }

    detach() {
        wiring.mice.delete(this);
    }

    /** @param {number} button */
    isPressed(button) {
        return mouseButtons.isPressed(button);
    }

    /** @param {number} button */
    wasPressed(button) {
        return mouseButtons.wasPressed(button);
    }

    /** @param {number} button */
    wasReleased(button) {
        return mouseButtons.wasReleased(button);
    }

    /** A window answers on a later tick. With none, nothing does. @param {() => void} [success] */
    enablePointerLock(success) {
        wiring.lockCallbacks.locked = success;
        natives.capturePointer(0, true);
    }

    /** @param {() => void} [success] */
    disablePointerLock(success) {
        wiring.lockCallbacks.freed = success;
        natives.capturePointer(0, false);
    }

    disableContextMenu() {}

    enableContextMenu() {}

    update() {}
}

/** Fires `gamepadconnected` and `gamepaddisconnected`. A pad's `order` is its place in `current`. */
export class GamePads extends EventHandler {
    static EVENT_GAMEPADCONNECTED = 'gamepadconnected';
    static EVENT_GAMEPADDISCONNECTED = 'gamepaddisconnected';

    gamepadsSupported = true;

    constructor() {
        super();
        wiring.gamepads.add(this);
    }

    get current() {
        return wiring.pads;
    }

    get deadZone() {
        return wiring.deadZone;
    }

    set deadZone(size) {
        wiring.deadZone = size;
    }

    /** @param {number} order @param {number} button */
    isPressed(order, button) {
        return wiring.pads[order]?.isPressed(button) ?? false;
    }

    /** @param {number} order @param {number} button */
    wasPressed(order, button) {
        return wiring.pads[order]?.wasPressed(button) ?? false;
    }

    /** @param {number} order @param {number} button */
    wasReleased(order, button) {
        return wiring.pads[order]?.wasReleased(button) ?? false;
    }

    /** @param {number} order @param {number} axis */
    getAxis(order, axis) {
        return wiring.pads[order]?.getAxis(axis) ?? 0;
    }

    /** @param {string} id */
    findById(id) {
        return wiring.pads.find((pad) => pad.id === id) ?? null;
    }

    /** @param {number} index */
    findByIndex(index) {
        return wiring.pads.find((pad) => pad.index === index) ?? null;
    }

    poll() {
        return [...wiring.pads];
    }

    /** @param {number} order @param {number} intensity @param {number} milliseconds @param {Motors} [motors] */
    async pulse(order, intensity, milliseconds, motors) {
        return wiring.pads[order]?.pulse(intensity, milliseconds, motors) ?? false;
    }

    /** @param {number} intensity @param {number} milliseconds @param {Motors} [motors] */
    pulseAll(intensity, milliseconds, motors) {
        return Promise.all(wiring.pads.map((pad) => pad.pulse(intensity, milliseconds, motors)));
    }

    update() {}

    destroy() {
        wiring.gamepads.delete(this);
    }
}

export class Touch {
    /** @param {WebEvent} touch */
    constructor(touch) {
        this.id = touch.identifier;
        this.x = touch.clientX;
        this.y = touch.clientY;
        this.touch = touch;
    }
}

export class TouchEvent {
    /** @param {TouchDevice} _device @param {WebEvent} event */
    constructor(_device, event) {
        /** @param {WebEvent[]} list */
        const wrap = (list) => list.map((touch) => new Touch(touch));
        this.touches = wrap(event.touches);
        this.changedTouches = wrap(event.changedTouches);
        this.element = event.target;
        this.event = event;
    }

    /** @param {number} id @param {Touch[]} list */
    getTouchById(id, list) {
        return list.find((touch) => touch.id === id) ?? null;
    }
}

/** Fires `touchstart`, `touchmove` and `touchend`. */
export class TouchDevice extends EventHandler {
    static EVENT_TOUCHSTART = 'touchstart';
    static EVENT_TOUCHMOVE = 'touchmove';
    static EVENT_TOUCHEND = 'touchend';
    static EVENT_TOUCHCANCEL = 'touchcancel';

    constructor() {
        super();
        this.attach();
    }

    attach() {
        wiring.touchDevices.add(this);
    }

    detach() {
        wiring.touchDevices.delete(this);
    }
}
