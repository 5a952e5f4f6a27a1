// An isolated call in QuickJS for WebAssembly: a new context, the source, JSON in and JSON out. Prints µs a call.
import { getQuickJS } from 'quickjs-emscripten';
import { measure, timeMs } from './common.mjs';

const SOURCE = `(json) => {
    const ball = JSON.parse(json);
    ball.vy -= 9.81 * ball.dt;
    ball.y += ball.vy * ball.dt;
    return JSON.stringify(ball);
}`;
const BALLS = 30, TICKS = 30;

const runtime = (await getQuickJS()).newRuntime();

/** @param {{ y: number, vy: number, dt: number }} ball */
function callAfresh(ball) {
    const context = runtime.newContext();
    const script = context.unwrapResult(context.evalCode(SOURCE));
    const given = context.newString(JSON.stringify(ball));
    const returned = context.unwrapResult(context.callFunction(script, context.undefined, given));
    const next = JSON.parse(context.getString(returned));
    for (const handle of [returned, given, script, context]) handle.dispose();
    return next;
}

let balls = [];
const timing = measure(() => {
    balls = Array.from({ length: BALLS }, () => ({ y: 5, vy: 0, dt: 1 / 60 }));
    return timeMs(() => {
        for (let tick = 0; tick < TICKS; tick++) balls = balls.map(callAfresh);
    }) * 1e3 / BALLS / TICKS;
});
console.log(JSON.stringify({ ...timing, height: balls.reduce((sum, ball) => sum + ball.y, 0) / BALLS }));
