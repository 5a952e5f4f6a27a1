// Stands in for the game's pilot.mjs while a route is found: it flies both ships with eight directions, and logs each
// change of its mind.
import { Vec3 } from 'rondo';

/** @import { Ship } from '../../examples/swarm/ship.mjs' */

/** @type {string[]} */
const said = [];

/** @param {Ship} ship */
export function ordersFor(ship) {
    const { app, entity } = ship, { index } = entity.input;
    ship.isManned = true;
    const here = entity.getPosition().clone();
    const middle = here.clone().add(ship.mate.getPosition()).mulScalar(0.5);
    const [hive] = app.query('Hive').map((it) => it.getPosition().clone()).sort((a, b) => a.distance(middle) - b.distance(middle));

    // The two circle a hive on opposite sides, so that the tether lies across it.
    const angle = app.frame / 35 + index * Math.PI;
    const goal = new Vec3(Math.cos(angle), Math.sin(angle), 0).mulScalar(6).add(hive ?? Vec3.ZERO).sub(here);
    const share = (/** @type {number} */ part) => (Math.abs(part) > 0.4 * goal.length() ? Math.sign(part) : 0);
    const held = JSON.parse(said[index] ?? '[0, 0]');
    const [x, y] = app.frame % 10 === 0 ? [share(goal.x), share(goal.y)] : held;
    const dash = app.frame % 80 === 0 && goal.length() > 5, nova = app.frame % 120 === 0 && index === 0;

    const line = JSON.stringify([x, y, dash, nova]);
    if (line !== said[index]) console.log(`bot ${app.frame} ${index} ${said[index] = line}`);
    return { way: new Vec3(x, y, 0), dash, nova };
}
