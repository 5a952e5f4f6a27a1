// The garden's textures, as PNG files.
import { png } from '../art/png.mjs';
import { dice, mix, ramp, range, unit } from '../art/shapes.mjs';

/**
 * @param {number} side
 * @param {(u: number, v: number) => number[]} colorAt Red, green, blue and perhaps alpha, from 0 to 1.
 */
function texture(side, colorAt) {
    return png(side, side, (x, y) => [...colorAt((x + 0.5) / side, (y + 0.5) / side), 1]
        .slice(0, 4).map((part) => Math.round(ramp(0, 1, part) * 127.5) * 2 - Number(part >= 0.998)));
}

const kStones = 6;
const roll = dice(5);
const stones = range(kStones ** 2)
    .map(() => ({ x: 0.15 + 0.7 * roll(), y: 0.15 + 0.7 * roll(), hue: roll(), shade: roll() }));
const grains = range(64 ** 2).map(roll);

/**
 * Smooth noise from 0 to 1, which repeats with the texture.
 * @type {(u: number, v: number, cells: number) => number}
 */
function noise(u, v, cells) {
    const x = (u + 1) * cells, y = (v + 1) * cells;
    const ease = (/** @type {number} */ t) => t * t * (3 - 2 * t);
    const row = (/** @type {number} */ down) => [0, 1].map((across) =>
        grains[(Math.floor(y) + down) % cells * 64 + (Math.floor(x) + across) % cells]);
    const [left, right] = mix(row(0), row(1), ease(y % 1));
    return left + (right - left) * ease(x % 1);
}

/**
 * The stone that a point of the paving is on, and how high the point is, from 0 in a joint.
 * @param {number} u
 * @param {number} v
 */
function paving(u, v) {
    const x = (u + 1) * kStones, y = (v + 1) * kStones;
    const [nearest, next] = range(9).map((index) => {
        const column = Math.floor(x) + index % 3 - 1, row = Math.floor(y) + Math.floor(index / 3) - 1;
        const stone = stones[row % kStones * kStones + column % kStones];
        return { stone, distance: Math.hypot(column + stone.x - x, row + stone.y - y) };
    }).sort((a, b) => a.distance - b.distance);
    const rise = 1 - (1 - ramp(0.03, 0.22, next.distance - nearest.distance)) ** 2;
    const grain = 0.6 * noise(u, v, 16) + 0.4 * noise(u, v, 48);
    return { ...nearest.stone, rise, grain, height: rise * (0.75 + 0.25 * grain) };
}

export const pavingColors = () => texture(256, (u, v) => {
    const { hue, shade, rise, grain } = paving(u, v);
    const lightness = 0.7 + 0.25 * shade + 0.2 * grain;
    const stone = mix([0.66, 0.58, 0.52], [0.55, 0.56, 0.6], hue).map((part) => part * lightness);
    return mix([0.17, 0.22, 0.12], stone, ramp(0.05, 0.5, rise));
});

export const pavingNormals = () => texture(256, (u, v) => {
    const step = 1 / 256, heightAt = (/** @type {number} */ x, /** @type {number} */ y) => paving(u + x, v + y).height;
    const slope = [heightAt(-step, 0) - heightAt(step, 0), heightAt(0, step) - heightAt(0, -step)];
    return unit([...slope, 0.7]).map((part) => 0.5 + part / 2);
});

/** Occlusion, roughness and metalness: the stones are worn smooth, and the joints are mossy. */
export const pavingFinish = () => texture(128, (u, v) => {
    const { rise, shade } = paving(u, v);
    return [0.4 + 0.6 * rise, 1 - rise * (0.4 + 0.2 * shade), 0];
});

/** A fern's leaf, with its tip at the top. */
export const frond = () => texture(128, (u, v) => {
    const out = Math.abs(u - 0.5) * 2, width = Math.sin(Math.PI * v ** 0.75) ** 0.8;
    const acrossLeaflet = Math.abs((v * 13 + out * 1.2) % 1 - 0.5) * 2;
    const solid = out < 0.05 || acrossLeaflet < 0.85 * Math.sqrt(Math.max(1 - (out / width) ** 2, 0));
    return [...mix([0.2, 0.42, 0.18], [0.48, 0.68, 0.26], 0.5 * out + 0.5 * (1 - v)), Number(solid)];
});
