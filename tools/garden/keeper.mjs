// The garden's keeper: a skinned figure that faces -Z, with the clips "idle", "walk" and "wave".
import { Glb } from '../art/glb.mjs';
import { TAU, add, around, blob, join, lathe, mix, ramp, sheet, tube } from '../art/shapes.mjs';

/** @import { Track } from '../art/glb.mjs' */
/** @import { Shape, Vector } from '../art/shapes.mjs' */

/** Each joint's parent, and its place in the model. Parents come first. */
const kJoints = {
    hips: { parent: '', at: [0, 0.5, 0] },
    chest: { parent: 'hips', at: [0, 0.8, 0] },
    head: { parent: 'chest', at: [0, 1.08, 0] },
    leftArm: { parent: 'chest', at: [-0.17, 0.98, 0] },
    leftHand: { parent: 'leftArm', at: [-0.28, 0.78, 0] },
    rightArm: { parent: 'chest', at: [0.17, 0.98, 0] },
    rightHand: { parent: 'rightArm', at: [0.28, 0.78, 0] },
    leftLeg: { parent: 'hips', at: [-0.11, 0.48, 0] },
    rightLeg: { parent: 'hips', at: [0.11, 0.48, 0] },
};
/** @typedef {keyof typeof kJoints} Joint */
const kNames = /** @type {Joint[]} */ (Object.keys(kJoints));
const kSides = /** @type {const} */ ([['left', -1], ['right', 1]]);

/** @type {(axis: number, angle: number) => Vector} */
const turn = (axis, angle) =>
    [...[0, 1, 2].map((each) => each === axis ? Math.sin(angle / 2) : 0), Math.cos(angle / 2)];

/** @param {Glb} glb */
function body(glb) {
    /**
     * A shape that follows one joint, and the next as much as `share` says of each height.
     * @type {(shape: Shape, material: number, joints: Joint[], share?: (y: number) => number) => object}
     */
    const skinned = (shape, material, [first, second = first], share = () => 0) => {
        const shares = shape.vertices.map(({ position }) => share(position[1]));
        const joints = [kNames.indexOf(first), kNames.indexOf(second), 0, 0];
        return glb.primitive(shape, material, {
            JOINTS_0: glb.accessor(shares.map(() => joints), Uint16Array),
            WEIGHTS_0: glb.accessor(shares.map((weight) => [1 - weight, weight, 0, 0])),
        });
    };
    const robe = glb.material(0x2f7f9a, { doubleSided: true }), scarf = glb.material(0xe2543a);
    const china = glb.material(0xf3ead8, { rough: 0.35 }), straw = glb.material(0xd9b26a);
    const dark = glb.material(0x1d1c26, { rough: 0.25 }), eyes = glb.material(0x8ff0ff, { glow: 3 });

    const gown = sheet(20, 10, (u, v) => {
        const pleat = 0.012 * (1 - v) * Math.sin(5 * u * TAU);
        return around(0.3 - 0.1 * v - 0.1 * v ** 8 + pleat, u * TAU, 0.3 + 0.76 * v);
    });
    const pupils = join(kSides.map(([, side]) => blob([0.07 * side, 1.255, -0.222], [0.026, 0.04, 0.02], 8)));
    return [
        skinned(gown, robe, ['hips', 'chest'], (y) => ramp(0.5, 0.95, y)),
        skinned(blob([0, 1.04, 0], [0.19, 0.065, 0.19]), scarf, ['chest']),
        skinned(blob([0, 1.26, 0], [0.24, 0.21, 0.22], 20), china, ['head']),
        skinned(blob([0, 1.25, -0.1], [0.18, 0.115, 0.14]), dark, ['head']),
        skinned(pupils, eyes, ['head']),
        skinned(lathe(24, [[0, 1.44], [0.44, 1.4], [0.44, 1.415], [0, 1.64]]), straw, ['head']),
        ...kSides.flatMap(([name, side]) => {
            const shoulder = [0.14 * side, 1, 0], wrist = [0.37 * side, 0.6, 0];
            const sleeve = tube(10, 8, (t) => mix(shoulder, wrist, t), (t) => 0.055 + 0.035 * t);
            const leg = tube(8, 1, (t) => [0.11 * side, 0.05 + 0.45 * t, 0], () => 0.045);
            return [
                skinned(sleeve, robe, [`${name}Arm`, `${name}Hand`], (y) => ramp(0.86, 0.7, y)),
                skinned(blob([0.39 * side, 0.56, 0], [0.065, 0.07, 0.065], 10), china, [`${name}Hand`]),
                skinned(join([leg, blob([0.11 * side, 0.055, -0.04], [0.07, 0.06, 0.12], 10)]), dark, [`${name}Leg`]),
            ];
        }),
    ];
}

/** @param {Glb} glb */
function animate(glb) {
    /** @type {(joint: Joint, axis: number, angle: (phase: number) => number) => Track} */
    const swing = (joint, axis, angle) =>
        [kNames.indexOf(joint), 'rotation', (share) => turn(axis, angle(share * TAU))];
    glb.clip('idle', 4, [
        swing('chest', 0, (phase) => 0.04 * Math.sin(2 * phase)),
        swing('head', 1, (phase) => 0.5 * Math.sin(phase)),
    ]);
    glb.clip('walk', 0.9, [
        [0, 'translation', (share) => add(kJoints.hips.at, [0, 0.02 * (Math.cos(2 * share * TAU) - 1), 0])],
        swing('chest', 1, (phase) => 0.15 * Math.sin(phase)),
        ...kSides.flatMap(([name, side]) => [
            swing(`${name}Leg`, 0, (phase) => -0.5 * side * Math.sin(phase)),
            swing(`${name}Arm`, 0, (phase) => 0.6 * side * Math.sin(phase)),
        ]),
    ]);
    glb.clip('wave', 1, [
        swing('chest', 2, () => 0.1),
        swing('head', 0, () => 0.2),
        swing('rightArm', 2, (phase) => 1.1 + 0.1 * Math.sin(phase)),
        swing('rightHand', 2, (phase) => 0.7 + 0.45 * Math.sin(phase)),
    ]);
}

export function keeper() {
    const glb = new Glb();
    for (const name of kNames) {
        const { parent, at } = kJoints[name];
        const children = kNames.flatMap((other, index) => kJoints[other].parent === name ? [index] : []);
        glb.add('nodes', {
            name,
            translation: parent ? add(at, kJoints[/** @type {Joint} */ (parent)].at, -1) : at,
            children: children.length > 0 ? children : undefined,
        });
    }
    const unbind = (/** @type {Joint} */ name) =>
        [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...kJoints[name].at.map((part) => -part), 1];
    const inverseBindMatrices = glb.accessor(kNames.map(unbind));
    const skin = glb.add('skins', { joints: [...kNames.keys()], inverseBindMatrices });
    const figure = glb.node('keeper', body(glb), { skin });
    animate(glb);
    return glb.bytes([0, figure]);
}
