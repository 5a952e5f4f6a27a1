import { join } from 'node:path';
import { figure } from '../harness.mjs';

const MB = 1e6;

/** @param {import('../harness.mjs').Harness} bench */
export function history(bench) {
    console.log('Time travel, with 200 awake bodies, 500 classes, 100 behaviors and 20,000 entities in a system');
    const game = bench.native('history_bench', join(import.meta.dirname, '..', 'games'));
    bench.row('History and recording', `${figure(game.kept)} ms a tick, against ${figure(game.plain)}`,
        100 * (game.kept / game.plain - 1), '% more', { atMost: 10 });
    bench.row('Rollback of 8 ticks', `a snapshot is ${figure(game.snapshot / MB)} MB`,
        game.rollback, 'x eight ticks', { atMost: 1.5 });
    bench.row('Seek, last minute', 'the slowest', game.seek, " ticks' time", { atMost: 150 });
    bench.row('The same after an hour', 'the furthest from a keyframe', game.hourSeek, ' ticks', { atMost: 150 });
    bench.row("An hour's history", 'keyframes and input', game.hourBytes / MB, ' MB', { atMost: 256 });
    bench.row("An hour's replay", 'sources and 9 key events a second', game.replayBytes / MB, ' MB', { atMost: 1 });

    const edits = {
        class: 'a new field on 500 instances',
        behavior: 'new code for 100',
        system: 'a new field on 20,000 entities',
        value: 'an attribute in game.json',
    };
    for (const [kind, edit] of Object.entries(edits)) {
        bench.row(`Editing a ${kind}`, edit, game[kind], ' ms', { atMost: 100 });
    }
}
