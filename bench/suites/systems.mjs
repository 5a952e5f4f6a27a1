import { count, figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function systems(bench) {
    console.log('The Fall system in DriftScript, in ns per ball and tick');
    for (const balls of [100_000, 1_000_000]) {
        const rondo = bench.rondo('system', balls);
        const byHand = bench.native('fall_soa', 'avx2-skip', balls);
        const bitecs = bench.node('fall-bitecs.mjs', balls, 'query');
        bench.expectSameWork('the count of bounces', rondo.hits, byHand.hits, 0);
        // JavaScript computes in double precision between stores, so a few last bounces differ.
        bench.expectSameWork('the count of bounces', rondo.hits, bitecs.hits, 0.002);

        const workload = `${count(balls)} balls`, ours = `Rondo ${figure(rondo.median)}`;
        bench.row(workload, `${ours}, bitECS query ${figure(bitecs.median)}`,
            bitecs.median / rondo.median, 'x as fast', { atLeast: 5 });
        bench.row(workload, `${ours}, hand-written AVX2 ${figure(byHand.median)}`,
            rondo.median / byHand.median, 'x the time', { atMost: 4 });
        bench.row(workload, 'memory, history aside', rondo.bytes, ' bytes a ball', { atMost: 64 });
    }
}
