// Stands in for pilot.mjs while tools/swarm/route.mjs records a route. It flies as keys would, in eight directions,
// changes its mind four times a second, and logs each tick's input.
import { Vec3 } from 'rondo';
import { nearestHive, partner, placeOf } from '../common.mjs';

/** @import { Crew } from '../crew.mjs' */
/** @import { Orders } from '../pilot.mjs' */
/** @import { Ship } from '../ship.mjs' */

const TICKS_A_THOUGHT = 15, ORBIT = 6.5, FLEE_BELOW = 35, RETURN_ABOVE = 75;
const REFUGES = [[0, 0], [-36, 18], [36, 18], [-36, -18], [36, -18], [0, 19], [0, -19], [-37, 0], [37, 0]];

const held = [new Vec3(), new Vec3()];
let isFleeing = false;

/** @param {Ship} ship @param {number} seats How many of the ships it flies. @returns {Orders} */
export function bot(ship, seats) {
    const { app, entity } = ship, { index } = entity.input;
    const orders = index < seats && app.frame % TICKS_A_THOUGHT === 0
        ? think(ship) : { way: held[index], dash: false, nova: false };
    held[index] = orders.way.clone();
    console.log(JSON.stringify([app.frame, index, orders.way.x, orders.way.y, orders.dash, orders.nova]));
    return orders;
}

/** Circles the nearest hive across from its mate; or, while the shield mends, a quiet place. @param {Ship} ship */
function think(ship) {
    /** @type {Crew} */
    const crew = partner(ship.app.query('Census')[0], 'crew');
    const { middle } = crew, hives = ship.app.query('Hive').map(placeOf);
    /** @type {(place: Vec3) => number} */
    const quiet = (place) => Math.min(...hives.map((hive) => hive.distance(place))) - place.distance(middle) / 4;
    isFleeing = hives.length > 0 && crew.shield < (isFleeing ? RETURN_ABOVE : FLEE_BELOW);
    const centre = isFleeing
        ? REFUGES.map(([x, y]) => new Vec3(x, y, 0)).sort((a, b) => quiet(b) - quiet(a))[0]
        : nearestHive(ship.app, middle) ?? Vec3.ZERO;

    const angle = ship.app.frame / 32 + ship.entity.input.index * Math.PI;
    const goal = new Vec3(Math.cos(angle), Math.sin(angle), 0).mulScalar(ORBIT).add(centre).sub(placeOf(ship.entity));
    const key = (/** @type {number} */ part) => (Math.abs(part) > 0.4 * goal.length() ? Math.sign(part) : 0);
    const isStung = crew.sinceHarm < 0.1;
    return {
        way: new Vec3(key(goal.x), key(goal.y), 0),
        dash: isStung && ship.sinceDash > 1.5 && goal.length() > 7,
        nova: isStung && crew.charge === 1,
    };
}
