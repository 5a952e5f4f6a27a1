// Fingers, as a browser would tell of them. It is loaded by the first that lands.
import { dispatch } from '../events.mjs';
import { offers } from '../late.mjs';
import { TouchEvent, wiring } from './devices.mjs';
import { Event } from './web_event.mjs';

/** @import { InputEvent } from '../input.mjs' */

const TYPES = { touchdown: 'touchstart', touchmove: 'touchmove', touchup: 'touchend' };

/** Those that are down. @type {Map<number, object>} */
const fingers = new Map();

/** @param {InputEvent} input */
offers['devices/touch.mjs'] = ({ kind, x, y, index }) => {
    if (kind !== 'touchdown' && !fingers.has(index)) return;
    const touch = { identifier: index, clientX: x, clientY: y, pageX: x, pageY: y, screenX: x, screenY: y };
    if (kind === 'touchup') fingers.delete(index);
    else fingers.set(index, touch);

    const type = TYPES[/** @type {keyof typeof TYPES} */ (kind)];
    const touches = [...fingers.values()];
    const event = Object.assign(new Event(type, { bubbles: true }), { touches, changedTouches: [touch] });
    wiring.page?.(event);
    for (const device of [...wiring.touchDevices]) dispatch(device, type, new TouchEvent(device, event));
};
