import { figure } from '../harness.mjs';

/** @type {[workload: string, title: string][]} */
const WORKLOADS = [
    ['function', 'function'],
    ['hooks', 'lifecycle object'],
    ['distinct', '1,000 sources'],
    ['steering', 'entity and command'],
];

/** @param {import('../harness.mjs').Harness} bench */
export function behaviors(bench) {
    console.log('An isolated call of a behavior script, among 1,000 entities, in µs');
    const peer = bench.node('quickjs-call.mjs');
    for (const [workload, title] of WORKLOADS) {
        const rondo = bench.native('call_bench', workload, 1000);
        bench.expectSameWork("the balls' height", rondo.height, peer.height, 1e-12);
        bench.row(title, `Rondo ${figure(rondo.median)}, a new context ${figure(peer.median)}`,
            peer.median / rondo.median, 'x as fast', { atLeast: 25 });
    }
}
