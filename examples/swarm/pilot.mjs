import { Vec3 } from 'rondo';

/** @import { Ship } from './ship.mjs' */
/** @typedef {{ way: Vec3, dash: boolean, nova: boolean }} Orders */

/** What a ship's player asks of it: the same from a keyboard, a gamepad or a network. @type {(ship: Ship) => Orders} */
export const pilot = ({ entity: { input } }) => ({
    way: new Vec3(input.axis('moveX'), input.axis('moveY'), 0),
    dash: input.wasPressed('jump'),
    nova: input.wasPressed('fire'),
});
