import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { count, figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
function downloads(bench) {
    const engine = join(bench.build, 'lib/rondo/runtimes/web/engine');
    const megabytes = (/** @type {string[]} */ ...names) =>
        names.reduce((sum, name) => sum + gzipSync(readFileSync(join(engine, name))).length, 0) / 1e6;
    const onDemand = ['physics.wasm', 'symbols.ttf', 'live.js'];
    const always = readdirSync(engine).filter((name) => !onDemand.includes(name));

    console.log("\nThe web's downloads, gzipped");
    bench.row('The engine', `of which ${figure(megabytes('rondo.wasm'))} is WebAssembly`,
        megabytes('../index.html', ...always), ' MB', { atMost: 1.5 });
    bench.row('3D physics', 'for the games that use it', megabytes('physics.wasm'), ' MB');
}

/** @param {import('../harness.mjs').Harness} bench */
export function web(bench) {
    if (!existsSync(join(bench.build, '../web/bin/rondo_bench.mjs'))) {
        console.log("WebAssembly is left out, as it has a toolchain of its own: run './dev bench web'");
        return;
    }
    console.log('The Fall system and class in WebAssembly, under Node, in ns per entity and tick');
    for (const balls of [100_000, 1_000_000]) {
        const rondo = bench.rondoInWebAssembly('system', balls), bitecs = bench.node('fall-bitecs.mjs', balls, 'query');
        bench.expectSameWork('the count of bounces', rondo.hits, bitecs.hits, 0.002);
        bench.row(`system, ${count(balls)}`, `Rondo ${figure(rondo.median)}, bitECS query ${figure(bitecs.median)}`,
            bitecs.median / rondo.median, 'x as fast', { atLeast: 3 });
    }
    for (const entities of [1000, 10_000, 100_000]) {
        const rondo = bench.rondoInWebAssembly('fall', entities);
        const peer = bench.node('playcanvas-scripts.mjs', 'fall', entities);
        bench.expectSameWork("fall's check", rondo.check, peer.check, 1e-4);
        bench.row(`class, ${count(entities)}`, `Rondo ${figure(rondo.median)}, PlayCanvas ${figure(peer.median)}`,
            peer.median / rondo.median, 'x as fast');
    }
    downloads(bench);
}
