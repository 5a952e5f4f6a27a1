import { figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function models(bench) {
    console.log('A model of a million triangles: reading and checking all of the baked file, in ms');
    for (const kind of ['glb', 'obj']) {
        const run = bench.native('model_bench', kind);
        bench.expectSameWork('the count of triangles', run.triangles, run.assimpTriangles, 0);
        bench.row(`${kind}, against import`, `baked ${figure(run.median)}, import ${figure(run.bake)}`,
            run.bake / run.median, 'x as fast', { atLeast: 10 });
        bench.row(`${kind}, against parsing`, `baked ${figure(run.median)}, assimp alone ${figure(run.assimp)}`,
            run.assimp / run.median, 'x as fast');
        const whole = `${run.parts} parts, ${figure(run.bytes / 2 ** 20)} MiB, open in ${figure(run.open)}`;
        bench.row(`${kind}, slowest part`, whole, run.slowestPart, ' ms', { atMost: 1 });
    }
}
