// The hero: a wind-up robot who faces -Z, with the clips "idle", "run", "jump", "throw", "flail" and "cheer".
import { Glb } from '../art/glb.mjs';
import { blob, join, range, TAU, tube } from '../art/shapes.mjs';
import { brick, painted, paintedPrimitive } from '../art/solids.mjs';
import { ball, kCoral, kCream, kGold, kInk, kSteel, kTeal, rod, turn } from './kit.mjs';

/** @import { Track } from '../art/glb.mjs' */
/** @import { Shape, Vector } from '../art/shapes.mjs' */
/** @typedef {(phase: number) => number} Wave */

const kSides = [-1, 1], kHips = 0.42;
const { sin, cos, abs } = Math;

export function robot() {
    const glb = new Glb();
    const paint = glb.material(0xffffff, { rough: 0.35 }), lamp = glb.material(0x6ff4ff, { glow: 1.6 });
    /** @type {(name: string, translation: Vector, shapes: Shape[], children?: number[]) => number} */
    const part = (name, translation, shapes, children) =>
        glb.node(name, [paintedPrimitive(glb, join(shapes), paint)], { translation, children });

    const pupils = join(kSides.map((side) => blob([0.16 * side, 0, 0], [0.06, 0.1, 0.03], 10)));
    const eyes = glb.node('eyes', [glb.primitive(pupils, lamp)], { translation: [0, 0.32, -0.37] });
    const aerial = part('aerial', [0, 0.62, 0],
        [rod(kInk, [0, 0, 0], [0, 0.26, 0], 0.018), ball(kCoral, [0, 0.3, 0], 0.075)]);
    const head = part('head', [0, 0.52, 0], [
        painted(brick([0, 0.32, 0], [0.86, 0.64, 0.7], 0.22, 3), kCream),
        painted(brick([0, 0.31, -0.24], [0.66, 0.42, 0.26], 0.13, 2), kInk),
        ...kSides.map((side) => painted(blob([0.43 * side, 0.3, 0], [0.08, 0.15, 0.15]), kTeal)),
    ], [eyes, aerial]);
    const key = part('key', [0, 0.27, 0.42], [
        rod(kGold, [0, 0, -0.2], [0, 0.001, 0.08], 0.035),
        ...kSides.map((side) => painted(tube(6, 12, (t) =>
            [0.13 * side + 0.11 * cos(t * TAU), 0.11 * sin(t * TAU), 0.08], () => 0.038), kGold)),
    ]);
    const arms = kSides.map((side) => part(`arm${side}`, [0.33 * side, 0.4, 0], [
        ball(kTeal, [0, 0, 0], 0.1),
        rod(kSteel, [0, 0, 0], [0.08 * side, -0.3, 0], 0.045),
        ball(kCream, [0.09 * side, -0.35, 0], 0.115),
    ]));
    const body = part('body', [0, kHips, 0], [
        painted(brick([0, 0.24, 0], [0.6, 0.54, 0.48], 0.18, 2), kCoral),
        painted(blob([0, 0.24, -0.22], [0.17, 0.15, 0.05]), kCream),
    ], [head, key, ...arms]);
    const legs = kSides.map((side) => part(`leg${side}`, [0.16 * side, kHips, 0], [
        rod(kSteel, [0, -0.3, 0], [0, 0.05, 0], 0.055),
        painted(brick([0, -0.33, -0.05], [0.23, 0.18, 0.36], 0.08, 2), kTeal),
    ]));

    /** @type {(node: number, axis: number, angle: Wave) => Track} */
    const swing = (node, axis, angle) => [node, 'rotation', (share) => turn(axis, angle(share * TAU))];
    /** @type {(height: Wave) => Track} */
    const bob = (height) => [body, 'translation', (share) => [0, kHips + height(share * TAU), 0]];
    /** @type {(limbs: number[], axis: number, angle: (phase: number, side: number) => number) => Track[]} */
    const both = (limbs, axis, angle) => range(2).map((i) => swing(limbs[i], axis, (p) => angle(p, kSides[i])));
    const wind = swing(key, 2, (p) => p);

    glb.clip('idle', 3, [
        wind, bob((p) => 0.015 * sin(3 * p)), swing(head, 2, (p) => 0.09 * sin(p)),
        swing(aerial, 2, (p) => 0.2 * sin(3 * p)), ...both(arms, 2, (p, side) => side * (0.15 + 0.05 * sin(3 * p))),
        [eyes, 'scale', (share) => [1, share === 0.75 ? 0.1 : 1, 1]],
    ]);
    glb.clip('run', 0.42, [
        wind, bob((p) => 0.08 * abs(cos(p))), swing(body, 0, () => -0.2), swing(head, 2, (p) => 0.07 * sin(p)),
        swing(aerial, 0, (p) => 0.5 + 0.25 * sin(2 * p)),
        ...both(legs, 0, (p, side) => side * sin(p)), ...both(arms, 0, (p, side) => -1.1 * side * sin(p)),
    ]);
    glb.clip('jump', 0.5, [
        wind, swing(head, 0, () => 0.15), ...both(legs, 0, (_p, side) => 0.6 * side),
        ...both(arms, 2, (p, side) => side * (1.7 + 0.15 * sin(p))),
    ]);
    glb.clip('throw', 0.6, [
        wind, swing(body, 1, (p) => -0.5 * cos(p)), swing(arms[1], 0, (p) => 2 + 1.4 * cos(p)),
        swing(arms[0], 0, () => -0.7), ...both(legs, 0, (_p, side) => -0.4 * side),
    ]);
    glb.clip('flail', 0.3, [
        wind, swing(body, 0, () => 0.4), swing(head, 1, (p) => 0.4 * sin(p)),
        [eyes, 'scale', () => [1.1, 0.25, 1]],
        ...both(legs, 0, (p, side) => side * sin(p)), ...both(arms, 2, (p, side) => side * (1.6 + 0.6 * sin(p))),
    ]);
    glb.clip('cheer', 0.9, [
        wind, bob((p) => 0.08 * abs(sin(p))), swing(body, 2, (p) => 0.13 * sin(p)),
        swing(aerial, 2, (p) => 0.5 * cos(p)),
        ...both(arms, 2, (p, side) => side * (1.9 + 0.35 * sin(2 * p))),
    ]);
    return glb.bytes([body, ...legs]);
}
