// 1,000 boxes falling into a heap in deterministic Rapier: default solver, sleeping off.
import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { measure, timeMs } from './common.mjs';

const BOXES = 1000, STEPS = 300;

/**
 * A place in a loose 10 x 10 x 10 grid, tilted and with odd layers shifted, so that the boxes tumble.
 * @param {number} i
 */
function box(i) {
    const jitter = (k) => {
        let h = Math.imul(i * 5 + k + 1, 0x9e3779b1);
        h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
        return ((h ^ (h >>> 13)) >>> 8) / 2 ** 24 - 0.5;
    };
    const layer = Math.floor(i / 100);
    const [across, along] = [i % 10, Math.floor(i / 10) % 10]
        .map((cell, k) => (cell - 4.5) * 2 + layer % 2 * 0.7 + jitter(k) * 0.2);
    const turn = [jitter(2), jitter(3), jitter(4), 0.5];
    const [x, y, z, w] = turn.map((component) => component / Math.hypot(...turn));
    return RAPIER.RigidBodyDesc.dynamic().setTranslation(across, 2 + layer * 1.8, along).setRotation({ x, y, z, w });
}

function build() {
    const heap = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    heap.timestep = 1 / 60;
    heap.createCollider(RAPIER.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0).setFriction(0.5));
    for (let i = 0; i < BOXES; i++) {
        const body = heap.createRigidBody(box(i).setCanSleep(false));
        heap.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5, 0.5).setFriction(0.5), body);
    }
    return heap;
}

await RAPIER.init();
let world = build();
const step = measure(() => {
    world.free();
    world = build();
    return timeMs(() => {
        for (let i = 0; i < STEPS; i++) world.step();
    }) / STEPS;
}, 3);

// Snapshots are of the finished heap, contacts included.
const bytes = world.takeSnapshot();
const save = measure(() => timeMs(() => world.takeSnapshot()), 21);
const restore = measure(() => {
    let copy = world;
    const took = timeMs(() => {
        copy = RAPIER.World.restoreSnapshot(bytes);
    });
    copy.free();
    return took;
}, 21);

let heights = 0;
world.forEachRigidBody((body) => {
    heights += body.translation().y;
});
console.log(JSON.stringify({ ...step, save: save.median, restore: restore.median, meanHeight: heights / BOXES }));
