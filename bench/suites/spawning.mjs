import { figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function spawning(bench) {
    console.log('Spawning and despawning an entity with a moving body, in µs');
    for (const dimension of ['2d', '3d']) {
        const few = bench.native('spawn_bench', dimension, 100);
        const many = bench.native('spawn_bench', dimension, 10_000);
        bench.expectSameWork('the count of live instances', many.alive, few.alive, 0);
        bench.row(`${dimension}, among 10,000`, `Rondo ${figure(many.median)}, among 100 ${figure(few.median)}`,
            many.median / few.median, 'x the time', { atMost: 2 });
    }
}
