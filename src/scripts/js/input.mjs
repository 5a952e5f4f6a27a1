// How the tick's input reaches JavaScript. Fields are those of `InputEvent` in C++.

/**
 * @typedef {object} InputEvent
 * @property {'keydown' | 'keyup' | 'pointermove' | 'pointerdown' | 'pointerup' | 'wheel' | 'padconnect'
 *     | 'paddisconnect' | 'padbutton' | 'padaxis' | 'resize' | 'drop' | 'touchdown' | 'touchmove' | 'touchup'
 *     | 'pointerlock'} kind
 * @property {string} code
 * @property {number} x
 * @property {number} y
 * @property {number} value
 * @property {number} index
 * @property {number} pad
 */

/** @type {((events: InputEvent[]) => void)[]} */
const receivers = [];

/** `receive` is called first thing in each tick that has input. @param {(events: InputEvent[]) => void} receive */
export function onInput(receive) {
    receivers.push(receive);
}

/** @param {InputEvent[]} events */
export function input(events) {
    for (const receive of receivers) receive(events);
}
