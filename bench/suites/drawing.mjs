import { count, figure } from '../harness.mjs';

const entities = 10_000;

/** @param {import('../harness.mjs').Harness} bench */
export function drawing(bench) {
    const kinds = ['primitives', 'spawns', 'models'];
    const crowds = kinds.map((kind) => ({ kind, run: bench.native('drawing_bench', kind) }));
    console.log(`Drawing ${count(entities)} moving entities and their shadows, on ${crowds[0].run.driver}`);
    for (const { kind, run } of crowds) {
        bench.expectSameWork('the count of entities in view', run.drawn, entities, 0);
        bench.row(kind, `main thread; ${figure(run.submission)} ns of it in endFrame`, run.median, ' ns each',
            { atMost: 100 });
        bench.row(`${kind}, calls`, `${run.calls} for the camera, ${run.shadowCalls} for shadows`,
            run.calls + run.shadowCalls, ' draw calls', { atMost: 10 });
    }

    const run = bench.native('streaming_bench');
    bench.expectSameWork('the count of parts drawn', run.drawn, run.parts, 0);
    bench.row('a million triangles', `streamed in ${run.frames} frames, worst ${figure(run.worst)} ms of ${run.budget}`,
        run.worst / run.budget, 'x its budget', { atMost: 2 });
    bench.row('', 'less the time given to other threads', run.worstRunning / run.budget, 'x its budget');
}
