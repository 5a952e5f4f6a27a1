// Builds towers from drawings. A character is a third of a metre wide, and a line as tall as its tallest piece.
import { app, Quat, Vec3 } from 'rondo';
import { Keg } from './bomb.mjs';
import { show, spawn } from './common.mjs';
import { Star } from './star.mjs';

/** @import { ContactResult } from 'rondo' */
/**
 * @typedef {{ model: string, size: number[], mass: number, shape?: 'cylinder', scale?: number, paint?: boolean }} Piece
 */

/** @type {(model: string, mass?: number) => Piece} */
const cube = (model, mass = 14) => ({ model, size: [1, 1, 1], mass });
/** @type {(scale: number) => Piece} */
const domino = (scale) => ({ model: 'domino', size: [0.14 * scale, scale, 0.55 * scale], mass: 5 * scale, scale });

/** @type {Record<string, Piece>} */
const kPieces = {
    '[ ]': { ...cube('cube'), paint: true },
    '( )': { model: 'drum', size: [0.84, 1, 0.84], mass: 10, shape: 'cylinder', paint: true },
    '/^\\': { model: 'roof', size: [0.9, 1.2, 0.9], mass: 8, shape: 'cylinder', paint: true },
    '<=======>': { model: 'beam', size: [3, 0.34, 1.1], mass: 16, paint: true },
    'I': { model: 'pin', size: [0.6, 1.7, 0.6], mass: 7, shape: 'cylinder' },
    '[#]': cube('stone', 110),
    '(!)': { ...cube('keg', 20), shape: 'cylinder' },
    ...Object.fromEntries([...'TUMBLE'].map((letter) => [`[${letter}]`, cube(letter)])),
    ...Object.fromEntries([...'12345'].map((digit) => [digit, domino(1.2 + 0.45 * Number(digit))])),
};

const kPaints = ['#f2553d', '#ffbe2e', '#fff6e0', '#1fbdb5', '#4a8af0', '#fff6e0'];

/**
 * @param {Piece} piece
 * @param {Vec3} foot
 */
function place({ model, size: [width, height, depth], mass, shape, scale, paint }, foot, yaw = 0, color = kPaints[0]) {
    const home = foot.clone().addScaled(Vec3.UP, height / 2), block = show(model, home, scale, yaw);
    block.tags.add('loose', 'standing');
    if (paint) {
        block.render?.material.diffuse.fromString(color);
        block.render?.material.update();
    }
    const halfExtents = [width / 2, height / 2, depth / 2];
    block.addComponent('collision', { type: shape ?? 'box', halfExtents, radius: width / 2, height });
    const body = block.addComponent('rigidbody', { type: 'dynamic', mass, friction: 0.65, angularDamping: 0.2 });
    body.on('collisionstart', (/** @type {ContactResult} */ { contacts: [{ impulse, point }] }) => {
        const volume = Math.min(impulse / mass / 12, 0.5), pitch = 3 / mass ** 0.35 * (0.8 + 0.3 * Math.random());
        if (volume > 0.07) app.playSound('knock', { position: point, volume, pitch, refDistance: 16 });
        if (block.up.y < 0.9 || block.getPosition().distance(home) > 0.8) app.fire('tumbled', block);
    });
    if (model === 'keg') block.addComponent('script').create(Keg);
    return block;
}

/** Puts a keg on the ground, and gives it. @param {Vec3} foot */
export const keg = (foot) => place(kPieces['(!)'], foot);

/**
 * @param {Vec3} site The middle of its foot.
 * @param {string} drawing Made of the pieces above, with `*` for a star.
 */
export function tower(site, drawing, yaw = 0) {
    const lines = drawing.split('\n').filter((line) => line.trim()).reverse();
    const middle = (lines[0].search(/\S/) + lines[0].length) / 2;
    const right = new Quat().setFromEulerAngles(0, yaw, 0).transformVector(Vec3.RIGHT);
    const floor = site.clone();
    lines.forEach((line, storey) => {
        let tallest = 0;
        for (const { 0: sign, index } of line.matchAll(/<=+>|[[(/]..|\S/g)) {
            const foot = floor.clone().addScaled(right, (index + sign.length / 2 - middle) * 0.335);
            if (sign === '*') {
                const star = spawn('star', foot.clone().addScaled(Vec3.UP, 0.65));
                star.findScript(Star)?.perch(foot.y - site.y);
                continue;
            }
            place(kPieces[sign], foot, yaw, kPaints[(storey + lines.length) % kPaints.length]);
            tallest = Math.max(tallest, kPieces[sign].size[1]);
        }
        floor.y += tallest;
    });
}
