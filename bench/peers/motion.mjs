// The rules of bench/games/integration and steering as plain JavaScript loops over Float32Arrays.
// Usage: node motion.mjs integration|steering ENTITIES
import { dropHeight } from '../games/classes/drop_height.mjs';
import { measure, timeMs } from './common.mjs';

const DT = 1 / 60, TICKS = 240;
const GRAVITY = 9.81, DRAG = 0.995;
const GOAL_X = 40, GOAL_Y = 25, THRUST = 6, TOP_SPEED = 4;

/** @param {Float32Array[]} columns */
function integrate([x, y, z, vx, vy, vz]) {
    for (let i = 0; i < x.length; i++) {
        x[i] += (vx[i] *= DRAG) * DT;
        y[i] += (vy[i] = vy[i] * DRAG - GRAVITY * DT) * DT;
        z[i] += (vz[i] *= DRAG) * DT;
    }
}

/** @param {Float32Array[]} columns */
function steer([x, y, vx, vy, phase]) {
    for (let i = 0; i < x.length; i++) {
        const dx = GOAL_X - x[i], dy = GOAL_Y - y[i];
        const push = THRUST * DT / (Math.sqrt(dx * dx + dy * dy) + 0.01);
        const weave = Math.sin(phase[i] += 3 * DT);
        let u = vx[i] + (dx - dy * weave) * push, v = vy[i] + (dy + dx * weave) * push;
        const speed = Math.sqrt(u * u + v * v);
        if (speed > TOP_SPEED) {
            const scale = TOP_SPEED / speed;
            u *= scale;
            v *= scale;
        }
        x[i] += (vx[i] = u) * DT;
        y[i] += (vy[i] = v) * DT;
    }
}

const steers = process.argv[2] === 'steering', entities = Number(process.argv[3]);
const columns = Array.from({ length: steers ? 5 : 6 }, () => new Float32Array(entities));
const rule = steers ? steer : integrate;

const result = measure(() => {
    let seed = 0;
    for (const column of columns) for (let i = 0; i < entities; i++) column[i] = dropHeight(seed++);
    return timeMs(() => {
        for (let tick = 0; tick < TICKS; tick++) rule(columns);
    }) * 1e6 / TICKS / entities;
}, 3);
const check = columns.reduce((total, column) => column.reduce((sum, value) => sum + value, total), 0);
console.log(JSON.stringify({ ...result, check }));
