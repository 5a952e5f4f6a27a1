import { count, figure } from '../harness.mjs';

/** @import { Harness, Target } from '../harness.mjs' */

/** Rondo keeps rotations in single precision. */
const TOLERANCE = 1e-4;

/**
 * @param {Harness} bench
 * @param {string} mode
 * @param {number} entities
 */
function both(bench, mode, entities) {
    const rondo = bench.rondo(mode, entities), peer = bench.node('playcanvas-scripts.mjs', mode, entities);
    // The two clone different numbers of times, and must each finish them all.
    const [ours, theirs] = [rondo, peer].map(({ check, times }) => check / (times ?? 1));
    bench.expectSameWork(`${mode}'s check`, ours, theirs, TOLERANCE);
    return { rondo: rondo.median, peer: peer.median };
}

/**
 * @param {Harness} bench
 * @param {string} mode
 * @param {number} entities
 * @param {Target} [target]
 */
function race(bench, mode, entities, target) {
    const { rondo, peer } = both(bench, mode, entities);
    bench.row(`${mode}, ${count(entities)}`, `Rondo ${figure(rondo)}, PlayCanvas ${figure(peer)}`,
        peer / rondo, 'x as fast', target);
}

/** @param {Harness} bench */
export function classes(bench) {
    console.log('Script classes, in ns per entity and tick');
    for (const mode of ['fall', 'rotator']) {
        race(bench, mode, 1000, { atLeast: 1 / 1.5 });
        race(bench, mode, 10_000, { atLeast: 1.5 });
        race(bench, mode, 100_000, { atLeast: 1.5 });
    }
    race(bench, 'wave', 1000);

    console.log('Clone, add and destroy a scripted entity among others, in µs');
    race(bench, 'clone', 10_000, { atLeast: 10 });
    race(bench, 'clone', 100_000);

    console.log('Memory of a scripted entity, history aside');
    const { rondo, peer } = both(bench, 'memory', 10_000);
    bench.row('10,000 entities', `PlayCanvas ${figure(peer)} bytes`, rondo, ' bytes', { atMost: 1024 });
}
