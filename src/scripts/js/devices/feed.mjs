// Turns the tick's input into the state and the events that a browser would give. It is loaded by the first input.
import { app } from '../app.mjs';
import { loadAssets } from '../assets/api.mjs';
import { KEY_ALT, KEY_CONTROL, KEY_SHIFT, KEY_WINDOWS } from '../constants.mjs';
import { dispatch } from '../events.mjs';
import { need } from '../late.mjs';
import { keys, mouseButtons } from './buttons.mjs';
import { KeyboardEvent, MouseEvent, wiring } from './devices.mjs';
import { GamePad, setButton } from './gamepad.mjs';
import { nameKey } from './key_names.mjs';
import { view } from './view.mjs';
import { Event } from './web_event.mjs';

/** @import { InputEvent } from '../input.mjs' */

const PIXELS_PER_NOTCH = 100;

/** @type {Set<string>} */
const heldCodes = new Set();
/** @type {{ x: number, y: number } | undefined} */
let pointer;

/** @param {string} type @param {object} fields */
const newEvent = (type, fields) => Object.assign(new Event(type, { bubbles: true }), fields, {
    shiftKey: keys.isPressed(KEY_SHIFT),
    ctrlKey: keys.isPressed(KEY_CONTROL),
    altKey: keys.isPressed(KEY_ALT),
    metaKey: keys.isPressed(KEY_WINDOWS),
});

/** @param {InputEvent} input */
function feedKey({ kind, code }) {
    const down = kind === 'keydown';
    if (down === heldCodes.has(code)) return;
    if (down) heldCodes.add(code);
    else heldCodes.delete(code);
    const { keyCode, key } = nameKey(code, keys.isPressed(KEY_SHIFT));
    keys.change(keyCode, down);

    const event = newEvent(kind, { code, key, keyCode, which: keyCode, repeat: false });
    wiring.page?.(event);
    for (const keyboard of [...wiring.keyboards]) dispatch(keyboard, kind, new KeyboardEvent(keyboard, event));
}

/** The web's `buttons`, in which the right button comes before the middle one. */
const heldButtons = () => [1, 4, 2].reduce((mask, bit, index) => mouseButtons.isPressed(index) ? mask | bit : mask, 0);

/** @param {InputEvent} input */
function feedPointer({ kind, x, y, index, value }) {
    const clicked = kind === 'pointerup' && index === 0 && mouseButtons.isPressed(0);
    if (kind === 'pointerdown' || kind === 'pointerup') mouseButtons.set(index, kind === 'pointerdown');
    const fields = {
        x, y, clientX: x, clientY: y, offsetX: x, offsetY: y, pageX: x, pageY: y, screenX: x, screenY: y,
        movementX: x - (pointer?.x ?? x), movementY: y - (pointer?.y ?? y), button: index, buttons: heldButtons(),
        ...kind === 'wheel' && { deltaX: 0, deltaY: value * PIXELS_PER_NOTCH, deltaMode: 0 },
    };
    pointer = { x, y };

    const event = newEvent(kind.replace('pointer', 'mouse'), fields);
    if (kind !== 'wheel') {
        wiring.page?.(newEvent(kind, { ...fields, pointerId: 1, pointerType: 'mouse', isPrimary: true }));
    }
    wiring.page?.(event);
    const name = kind === 'wheel' ? 'mousewheel' : event.type;
    for (const mouse of [...wiring.mice]) dispatch(mouse, name, new MouseEvent(mouse, event));
    if (clicked) wiring.page?.(newEvent('click', fields));
    if (kind === 'pointerdown' && index === 2) wiring.page?.(newEvent('contextmenu', fields));
}

/** @param {string} name @param {GamePad} gamepad */
function announcePad(name, gamepad) {
    wiring.page?.(Object.assign(new Event(name), { gamepad }));
    for (const gamepads of [...wiring.gamepads]) dispatch(gamepads, name, gamepad);
}

/** @param {InputEvent} input */
function feedPad({ kind, pad: slot, index, value }) {
    let pad = wiring.pads.find((known) => known.index === slot);
    if (kind === 'paddisconnect') {
        if (!pad) return;
        pad.connected = false;
        wiring.pads.splice(wiring.pads.indexOf(pad), 1);
        announcePad('gamepaddisconnected', pad);
        return;
    }
    if (!pad) {
        wiring.pads.push(pad = new GamePad(slot));
        announcePad('gamepadconnected', pad);
    }
    if (kind === 'padbutton') setButton(pad, index, value);
    if (kind === 'padaxis' && index < pad.axes.length) pad.axes[index] = value;
}

/** @param {InputEvent} input */
function feedResize({ x, y }) {
    if (!(x >= 1 && y >= 1) || (x === view.width && y === view.height)) return;
    view.width = x;
    view.height = y;
    wiring.page?.(new Event('resize'));
    if (view.device) dispatch(view.device, 'resizecanvas', x, y);
}

/** A file that the player has supplied. Its `url` is one that an asset can load. @param {InputEvent} input */
function feedDrop({ code: path }) {
    const { fileNameOf, guessType } = loadAssets();
    const file = { name: fileNameOf(path), url: `blob:${path}`, assetType: guessType(path) };
    wiring.page?.(newEvent('drop', { dataTransfer: { files: [file] } }));
    dispatch(app, 'filedrop', file);
}

/** @param {InputEvent} input */
function feedLock({ value }) {
    wiring.pointerLocked = value !== 0;
    pointer = undefined; // so that its leap back into the window is no movement
    const name = wiring.pointerLocked ? 'locked' : 'freed', callback = wiring.lockCallbacks[name];
    wiring.lockCallbacks[name] = undefined;
    wiring.page?.(new Event('pointerlockchange', { bubbles: true }));
    callback?.();
}

wiring.feed = (input) => {
    if (input.kind === 'resize') feedResize(input);
    else if (input.kind === 'drop') feedDrop(input);
    else if (input.kind === 'pointerlock') feedLock(input);
    else if (input.kind.startsWith('touch')) need('devices/touch.mjs')(input);
    else if (input.kind.startsWith('key')) feedKey(input);
    else if (input.kind.startsWith('pad')) feedPad(input);
    else feedPointer(input);
};
