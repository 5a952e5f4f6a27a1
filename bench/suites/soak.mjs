import { join } from 'node:path';
import { count, figure } from '../harness.mjs';

const MIB = 2 ** 20;
const PLAYERS = { firefly: 1, tumble: 1, swarm: 2 };

/** @param {import('../harness.mjs').Harness} bench */
export function soak(bench) {
    console.log('Ten minutes of game time on random input, with no error');
    for (const [game, players] of Object.entries(PLAYERS)) {
        const run = bench.native('soak_bench', join(import.meta.dirname, '..', '..', 'examples', game), players);
        bench.row(game, `${count(run.ticks)} ticks, up to ${count(run.entities)} entities`,
            run.history / MIB, ' MiB of history', { atMost: run.cap / MIB });
        bench.row('', `all else, from minute 2; ${figure(run.resident / MIB)} MiB in all`,
            run.growth / MIB, ' MiB of growth', { atMost: 4 });
    }
}
