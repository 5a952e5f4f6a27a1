// What stands in and around the garden.
import { Glb } from '../art/glb.mjs';
import { TAU, around, blob, dice, join, lathe, ramp, range, sheet, tube } from '../art/shapes.mjs';

/** Its flame is 1.1 m up. */
export function lantern() {
    const glb = new Glb();
    const post = lathe(12, [[0.26, 0], [0.26, 0.1], [0.12, 0.2], [0.085, 0.76], [0.2, 0.86], [0.2, 0.9], [0, 0.9]]);
    const roof = sheet(12, 5, (u, v) => around(0.33 * (1 - v), u * TAU, 1.33 + 0.26 * v * v));
    const bars = range(6).map((bar) => tube(5, 1, (t) => around(0.18, bar * TAU / 6, 0.9 + 0.44 * t), () => 0.011));
    const brass = join([roof, lathe(12, [[0, 1.33], [0.33, 1.33]]), blob([0, 1.6, 0], [0.04, 0.05, 0.04], 8), ...bars]);
    return glb.bytes([glb.node('lantern', [
        glb.primitive(post, glb.material(0x8d8a88)),
        glb.primitive(brass, glb.material(0xc08a4a, { metal: 1, rough: 0.38 })),
        // Blended, so that it casts no shadow of the light that is inside it.
        glb.primitive(blob([0, 1.1, 0], [0.06, 0.11, 0.06], 10), glb.material(0xffb050, { glow: 9, alpha: 0.99 })),
        glb.primitive(lathe(12, [[0.17, 0.9], [0.17, 1.33]]),
            glb.material(0xffd9a0, { alpha: 0.25, rough: 0.1, glow: 0.8 })),
    ])]);
}

/** A lawn that rises to hills, with firs on it. The firs are nodes that share one mesh. */
export function hills() {
    const glb = new Glb(), roll = dice(11);
    /** @type {(radius: number, angle: number) => number[]} */
    const ground = (radius, angle) => {
        const ridges = 0.55 + 0.25 * Math.sin(7 * angle + radius / 23) + 0.14 * Math.sin(17 * angle - radius / 13);
        const swell = 1 + Math.sin(5 * angle + 1) * Math.sin(radius / 9);
        return around(radius, angle, 1.6 * ramp(14, 45, radius) * swell + 34 * ramp(70, 220, radius) * ridges - 0.05);
    };
    const land = sheet(96, 18, (u, v) => ground(240 * (1 - v) ** 2, u * TAU));
    const fir = lathe(7,
        [[0.12, -0.3], [0.12, 0.6], [1.1, 0.5], [0.45, 1.8], [0.85, 1.7], [0.28, 2.9], [0.55, 2.8], [0, 4.2]]);
    const mesh = glb.add('meshes', { primitives: [glb.primitive(fir, glb.material(0x27503c))] });
    const firs = range(220).map(() => glb.add('nodes', {
        mesh,
        translation: ground(24 + 70 * roll(), roll() * TAU).map((part) => Math.round(part * 10) / 10),
        scale: Array(3).fill(0.7 + Math.floor(roll() * 8) / 10),
    }));
    return glb.bytes([glb.node('land', [glb.primitive(land, glb.material(0x4c7040, { rough: 1 }))]), ...firs]);
}
