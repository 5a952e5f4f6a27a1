import { figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function collision2d(bench) {
    console.log('Moving 2D bodies at equal density, in ms per tick');
    const few = bench.native('collision2d_bench', 1000);
    const many = bench.native('collision2d_bench', 10_000);
    // The small level has more edge for its area, so its bodies meet a little less often.
    bench.expectSameWork('the count of contacts per body', many.contacts, few.contacts, 0.15);
    bench.row('10,000 bodies', `Rondo ${figure(many.median)}, with 1,000 bodies ${figure(few.median)}`,
        many.median / few.median, 'x the time', { atMost: 15 });
}
