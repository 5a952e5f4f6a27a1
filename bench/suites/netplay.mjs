import { join } from 'node:path';
import { count, figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function netplay(bench) {
    console.log('Netplay for two, with sticks that never rest; and examples/swarm at its busiest');
    const swarm = join(import.meta.dirname, '../../examples/swarm');
    const match = bench.native('netplay_bench', swarm, 'tests/win.inputs.json');
    bench.row('Sent by a peer', '40 ms one way, 1% loss', match.goodLine / 1000, ' KB/s', { atMost: 5 });
    bench.row('The same, a bad line', '150 ms one way, 20% loss', match.badLine / 1000, ' KB/s', { atMost: 5 });
    bench.row('A plain tick', `${count(match.entities)} entities`, match.plain, ' ms');
    bench.row('A frame at depth 8', `${figure(match.rollback)} ms, and ${figure(match.worst)} at worst`,
        match.rollback / match.plain, 'x a plain tick');
}
