// Cost of script classes on the real PlayCanvas engine, with no rendering. Prints one line of JSON, in which
// `check` is what Rondo must also get from the same number of `ticks` (or of `times`, for clone).
// Usage: node --expose-gc playcanvas-scripts.mjs fall|rotator|wave|clone|memory [ENTITIES]
import { registerHooks } from 'node:module';
import * as pc from 'playcanvas';
import { measure, summarise, timeMs } from './common.mjs';

const mode = process.argv[2];
const entities = Number(process.argv[3] ?? 10000);

const canvas = { id: 'bench', width: 1, height: 1, getBoundingClientRect: () => ({ width: 1, height: 1 }) };
const options = new pc.AppOptions();
options.graphicsDevice = new pc.NullGraphicsDevice(canvas);
options.componentSystems = [pc.ScriptComponentSystem];
const app = new pc.AppBase(canvas);
app.init(options);
app.start();

// The game lives outside this folder, so its imports need directing to the engine that is installed here.
registerHooks({
    resolve(specifier, context, next) {
        return next(specifier, specifier === 'playcanvas' ? { ...context, parentURL: import.meta.url } : context);
    },
});
const { Crowd } = await import('../games/classes/crowd.mjs');

// A frame, less the drawing: the scripts, then the world matrices.
function tick() {
    app.update(1 / 60);
    app.root.syncHierarchy();
}

function perTick() {
    const crowd = new Crowd(app, mode, entities), { ticks } = crowd;
    const result = measure(() => {
        crowd.reset();
        const ms = timeMs(() => {
            for (let t = 0; t < ticks; t++) tick();
        });
        return ms * 1e6 / ticks / entities;
    });
    return { unit: 'ns/entity/tick', ...result, ticks, check: crowd.check() };
}

// One clone + addChild + destroy of a one-script entity, with `entities` others alive.
function perClone() {
    const crowd = new Crowd(app, 'fall', entities);
    const times = entities > 10000 ? 100 : 2000;
    let check = 0;
    const result = measure(() => timeMs(() => check = crowd.churn(times)) * 1e3 / times);
    return { unit: 'us/op', ...result, times, check };
}

function perEntityBytes() {
    const used = () => {
        globalThis.gc();
        const { heapUsed, arrayBuffers } = process.memoryUsage();
        return heapUsed + arrayBuffers;
    };
    let crowd;
    const samples = Array.from({ length: 3 }, () => {
        const before = used();
        crowd = new Crowd(app, 'fall', entities);
        tick();
        return (used() - before) / entities;
    });
    return { unit: 'bytes/entity', ...summarise(samples), ticks: 1, check: crowd.check() };
}

const modes = { fall: perTick, rotator: perTick, wave: perTick, clone: perClone, memory: perEntityBytes };
if (!Object.hasOwn(modes, mode) || !Number.isInteger(entities) || entities < (mode === 'clone' ? 0 : 1)) {
    console.error(`usage: node --expose-gc playcanvas-scripts.mjs ${Object.keys(modes).join('|')} [ENTITIES]`);
    process.exit(2);
}
console.log(JSON.stringify({ bench: `playcanvas-${mode}`, entities, ...modes[mode]() }));
