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
            bitecs.median / rondo.median, 'x as fast', { atLeast: 20 });
        bench.row(workload, `${ours}, hand-written AVX2 ${figure(byHand.median)}`,
            rondo.median / byHand.median, 'x the time', { atMost: 1.3 });
        bench.row(workload, 'memory, history aside', rondo.bytes, ' bytes a ball', { atMost: 64 });
    }

    console.log('\nThe same rule in DriftScript, plain JavaScript and plain C++, in ns per entity and tick');
    const entities = 100_000;
    for (const rule of ['integration', 'steering']) {
        const rondo = bench.rondo(rule, entities);
        const node = bench.node('motion.mjs', rule, entities);
        const cpp = bench.native('motion', rule, entities);
        // The peers have other sines, and JavaScript rounds less often.
        for (const peer of [node, cpp]) bench.expectSameWork('the sum of all fields', rondo.check, peer.check, 1e-4);

        const workload = `${rule}, ${count(entities)}`, ours = `Rondo ${figure(rondo.median)}`;
        bench.row(workload, `${ours}, Node ${figure(node.median)}`,
            node.median / rondo.median, 'x as fast', { atLeast: 1 });
        bench.row(workload, `${ours}, C++ ${figure(cpp.median)}`,
            rondo.median / cpp.median, 'x the time', { atMost: 1.5 });
    }
}
