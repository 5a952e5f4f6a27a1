// What grows in the garden: a fern of cut-out leaves, a lotus that morphs, and a cherry tree whose blossom is splats.
import { Glb } from '../art/glb.mjs';
import { frond } from './pictures.mjs';
import { TAU, add, around, blob, dice, join, mix, ramp, range, sheet, tube, unit } from '../art/shapes.mjs';

/** @import { Shape, Vector } from '../art/shapes.mjs' */

export function fern() {
    const glb = new Glb(), roll = dice(3);
    const leaves = join(range(15).map((index) => {
        const angle = index * 2.4, length = 0.7 + 0.4 * roll(), lean = 0.35 + index / 20;
        return sheet(2, 6, (u, v) => {
            const spine = around(length * lean * v, angle, length * (1.5 - 0.5 * lean - (0.45 + 0.3 * lean) * v) * v);
            return add(spine, around(0.36 * (0.5 - u), angle + TAU / 4, -0.1 * Math.abs(u - 0.5)));
        });
    }));
    const material = glb.material(0xffffff, { cutout: frond(), doubleSided: true, rough: 0.7 });
    const TEXCOORD_0 = glb.accessor(leaves.vertices.map((vertex) => vertex.uv));
    return glb.bytes([glb.node('fern', [glb.primitive(leaves, material, { TEXCOORD_0 })])]);
}

/** @param {number} open From 0, a bud, to 1. */
function petals(open) {
    return join(range(16).map((index) => sheet(4, 5, (u, v) => {
        const lean = 0.1 + open * (index < 6 ? 0.5 : 1.05), angle = index < 6 ? index * TAU / 6 : index * TAU / 10;
        const belly = Math.sin(Math.PI * ramp(0, 1, v) ** 0.9), across = 2 * u - 1;
        const out = 0.3 * v * Math.sin(lean) + 0.07 * belly * (1 - 0.5 * across ** 2);
        const spine = around(out, angle, 0.03 + 0.3 * v * Math.cos(lean));
        return add(spine, around(0.075 * belly * across, angle + TAU / 4, 0));
    })));
}

/** Its morph target is "open", and the clip "bloom" opens and closes it. */
export function lotus() {
    const glb = new Glb(), bud = petals(0), flower = petals(1);
    const change = (/** @type {'position' | 'normal'} */ key) =>
        glb.accessor(flower.vertices.map((vertex, index) => add(vertex[key], bud.vertices[index][key], -1)));
    const primitive = glb.primitive(bud, glb.material(0xffc4dc, { glow: 0.5, glowColor: 0xff5fa0, doubleSided: true }));
    const mesh = glb.add('meshes', {
        primitives: [{ ...primitive, targets: [{ POSITION: change('position'), NORMAL: change('normal') }] }],
        extras: { targetNames: ['open'] },
    });
    const blossom = glb.add('nodes', { name: 'petals', mesh });
    glb.clip('bloom', 8, [[blossom, 'weights', (share) => [0.55 + 0.45 * Math.cos(share * TAU)]]]);
    const pad = sheet(18, 1, (u, v) => around(0.38 * (1 - v), u * TAU * 0.94, 0.02 - 0.01 * v));
    return glb.bytes([blossom, glb.node('pad', [
        glb.primitive(pad, glb.material(0x3f8a4a, { rough: 0.45 })),
        glb.primitive(blob([0, 0.1, 0], [0.04, 0.04, 0.04], 8), glb.material(0xffd060, { glow: 4 })),
    ])]);
}

/** The cherry tree's limbs, and the places where it flowers. */
function grow() {
    const roll = dice(21);
    /** @type {{ limbs: Shape[], tips: Vector[] }} */
    const tree = { limbs: [], tips: [] };
    /** @type {(from: Vector, heading: Vector, length: number, radius: number, forks: number) => void} */
    const branch = (from, heading, length, radius, forks) => {
        const to = add(from, heading, length), bend = around(0.1 * length, roll() * TAU, 0);
        tree.limbs.push(tube(forks + 4, forks + 1, (t) => add(mix(from, to, t), bend, Math.sin(Math.PI * t)),
            (t) => radius * (1 - 0.38 * t)));
        if (forks < 2) tree.tips.push(to);
        const first = roll();
        for (const fork of range(forks > 0 ? 3 : 0)) {
            const away = around(0.8 + 0.3 * roll(), (first + fork / 3) * TAU, 0.12);
            branch(to, unit(add(heading, away)), length * (0.6 + 0.2 * roll()), radius * 0.6, forks - 1);
        }
    };
    branch([0, -0.1, 0], unit([0.12, 1, 0]), 2, 0.27, 3);
    return tree;
}

export function trunk() {
    const glb = new Glb();
    return glb.bytes([glb.node('trunk', [glb.primitive(join(grow().limbs), glb.material(0x4b3430))])]);
}

/** A `.splat` file. As in a scan, Y points down in it, and the light is painted on. */
export function blossom() {
    const roll = dice(8), plum = [112, 52, 104], pink = [238, 128, 164], cream = [255, 226, 222];
    const direction = () => {
        const y = 2 * roll() - 1;
        return around(Math.sqrt(1 - y * y), roll() * TAU, y);
    };
    return Buffer.concat(grow().tips.flatMap((tip) => range(210).map((index) => {
        const haze = index < 14, offset = direction().map((part) => part * (haze ? 0.5 : 1) * roll() ** 0.4);
        const [x, y, z] = add(tip, [offset[0], 0.62 * offset[1], offset[2]], 0.68);
        const light = ramp(-1.1, 1, offset[1] - 0.5 * offset[0] + 0.3 * (y - 4) + roll() - 0.5 - (haze ? 0.5 : 0));
        const color = light < 0.5 ? mix(plum, pink, 2 * light) : mix(pink, cream, 2 * light - 1);
        const size = haze ? 0.17 : 0.028 + 0.028 * roll();
        const rotation = unit([roll(), ...direction()]).map((part) => 128 + 127 * part);
        return Buffer.concat([
            Buffer.from(new Float32Array([-x, -y, z, size, size, size / 2]).buffer),
            Buffer.from([...color, haze ? 130 : 245, ...rotation]),
        ]);
    })));
}
