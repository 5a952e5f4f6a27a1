import { figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function spawning(bench) {
    console.log('Spawning and despawning an entity with a collider, in µs');
    for (const dimension of ['2d', '3d']) {
        const few = bench.native('spawn_bench', dimension, 500);
        const many = bench.native('spawn_bench', dimension, 50_000);
        bench.expectSameWork('the count of live instances', many.alive, few.alive, 0);
        bench.row(`${dimension}, among 50,000`, `Rondo ${figure(many.median)}, among 500 ${figure(few.median)}`,
            many.median / few.median, 'x the time', { atMost: 2 });
    }
}
