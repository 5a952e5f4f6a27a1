import { Vec3 } from 'rondo';
import { nearestHive, placeOf } from './common.mjs';

/** @import { Orders } from './pilot.mjs' */
/** @import { Ship } from './ship.mjs' */

const FLAIL_RADIUS = 7, HIVE_IN_REACH = 11;

/** Flies a ship that nobody else does. @param {Ship} ship @returns {Orders} */
export function autopilot(ship) {
    const here = placeOf(ship.entity), mate = placeOf(ship.mate);
    const hive = nearestHive(ship.app, mate);
    const way = hive && hive.distance(mate) < HIVE_IN_REACH ? across(hive, mate).sub(here) : around(mate, here);
    return { way, dash: way.length() > 5 && way.dot(ship.heading) > 0.8 * way.length(), nova: false };
}

/** The place from which the tether lies over a hive. @param {Vec3} hive @param {Vec3} mate */
const across = (hive, mate) => hive.clone().sub(mate).normalize().mulScalar(4).add(hive);

/** The way to circle the other ship, so that one player alone has a flail. @param {Vec3} mate @param {Vec3} here */
function around(mate, here) {
    const inward = mate.clone().sub(here), slack = inward.length() - FLAIL_RADIUS;
    inward.normalize();
    return new Vec3(-inward.y, inward.x, 0).mulScalar(2).addScaled(inward, slack);
}
