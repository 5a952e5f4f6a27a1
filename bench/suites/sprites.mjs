import { count } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function sprites(bench) {
    const scenes = ['crowd', 'particles', 'level'].map((kind) => ({ kind, run: bench.native('sprites_bench', kind) }));
    console.log(`2D frames of 1280 x 720, on ${scenes[0].run.driver}`);
    bench.expectSameWork('the count of sprites in view', scenes[0].run.drawn, 50_000, 0);
    for (const { kind, run } of scenes) {
        bench.row(kind, `${count(run.drawn)} sprites, main thread`, run.main, ' ms', { atMost: 8 });
        bench.row('', "drawing on all threads, with a software driver's", run.allThreads, ' ms of processor time');
        bench.row('', 'for all sheets and layers', run.calls, ' draw calls', { atMost: 4 });
    }
}
