import { figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function crowds(bench) {
    console.log('10,000 entities with a behavior each, at equal density, in ms per tick');
    const workloads = { script: 'A script', near: 'With a near query', patrol: 'A patrol' };
    for (const [kind, title] of Object.entries(workloads)) {
        const few = bench.native('crowd_bench', kind, 1000);
        const many = bench.native('crowd_bench', kind, 10_000);
        // The small crowd has more edge for its area, so its members have slightly fewer neighbours.
        bench.expectSameWork('the mean state', many.check, few.check, 0.15);
        bench.row(title, `Rondo ${figure(many.median)}, with 1,000 entities ${figure(few.median)}`,
            many.median / few.median, 'x the time', kind === 'patrol' ? undefined : { atMost: 12 });
    }
}
