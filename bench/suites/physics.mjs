import { count, figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function physics(bench) {
    console.log('1,000 boxes falling into a heap, sleeping off, in ms');
    const rondo = bench.native('physics_bench');
    const rapier = bench.node('boxes-rapier.mjs');
    // A heap is chaotic, so no two solvers build quite the same one.
    bench.expectSameWork('the mean height', rondo.meanHeight, rapier.meanHeight, 0.1);
    bench.expectSameWork('the mean height', rondo.meanHeight, rondo.bareHeight, 0.1);
    bench.expectSameWork('the count of sleeping boxes', rondo.sleepers, 1000, 0);

    const tick = `Rondo ${figure(rondo.median)}`;
    bench.row('a whole tick', `${tick}, Rapier's step ${figure(rapier.median)}`,
        rapier.median / rondo.median, 'x as fast', { atLeast: 1.5 });
    bench.row('a whole tick', `${tick}, bare Jolt's step ${figure(rondo.bare)}`,
        rondo.median / rondo.bare, 'x the time', { atMost: 1.15 });

    const ours = rondo.save + rondo.restore, theirs = rapier.save + rapier.restore;
    bench.row('snapshot and restore', `Rondo ${figure(ours)} (${count(Math.round(rondo.bytes / 1000))} kB), ` +
        `Rapier ${figure(theirs)}`, theirs / ours, 'x as fast', { atLeast: 5 });
    bench.row('a tick, all asleep', `Rondo ${figure(rondo.asleep)}`,
        100 * rondo.asleep / rondo.median, '% of awake', { atMost: 1 });
}
