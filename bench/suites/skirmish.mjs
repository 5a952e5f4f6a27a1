import { join } from 'node:path';
import { count, figure } from '../harness.mjs';

const games = join(import.meta.dirname, '..', 'games');

/** @param {import('../harness.mjs').Harness} bench */
export function skirmish(bench) {
    console.log('A branchy system with a nested query and calls, in ns per pair of units and tick');
    for (const [units, ticks] of [[200, 600], [1000, 40]]) {
        const rondo = bench.native('skirmish_bench', games, 'native', units, ticks);
        const cpp = bench.native('skirmish_bench', games, 'cpp', units, ticks);
        const node = bench.node('skirmish.mjs', units, ticks);
        bench.expectSameWork('the sum of places, health and kills', rondo.check, cpp.check, 0);
        bench.expectSameWork('the sum of places, health and kills', rondo.check, node.check, 0);

        const workload = `${count(units)} units`, ours = `Rondo ${figure(rondo.median)}`;
        bench.row(workload, `${ours}, Node ${figure(node.median)}`,
            node.median / rondo.median, 'x as fast', { atLeast: 1 });
        bench.row(workload, `${ours}, C++ ${figure(cpp.median)}`,
            rondo.median / cpp.median, 'x the time', { atMost: 1.5 });
    }

    const compiled = bench.native('skirmish_bench', games, 'compile', 1000, 15);
    bench.row(`${count(compiled.lines)} lines`, `to native code; ${figure(compiled.first)} ms the first time`,
        compiled.median, ' ms', { atMost: 50 });
}
