// Who flies a ship: its player, or the autopilot until that player touches something.
import { Vec3 } from 'rondo';

/** @import { Ship } from './ship.mjs' */
/** @typedef {{ way: Vec3, dash: boolean, nova: boolean }} Orders */

const FLAIL_RADIUS = 7;

/** @param {Ship} ship @returns {Orders} */
export function ordersFor(ship) {
    const { input } = ship.entity;
    const way = new Vec3(input.axis('moveX'), input.axis('moveY'), 0);
    const orders = { way, dash: input.wasPressed('jump'), nova: input.wasPressed('fire') };
    ship.isManned = input.present && (ship.isManned || input.index === 0 || way.length() > 0 || orders.dash);
    return ship.isManned ? orders : swingAround(ship);
}

/** Circles the other ship, so that one player alone has a flail. @param {Ship} ship @returns {Orders} */
function swingAround(ship) {
    const toMate = ship.mate.getPosition().clone().sub(ship.entity.getPosition());
    const slack = toMate.length() - FLAIL_RADIUS;
    toMate.normalize();
    return { way: new Vec3(-toMate.y, toMate.x, 0).addScaled(toMate, slack / 2), dash: slack > 5, nova: false };
}
