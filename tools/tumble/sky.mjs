// A panorama of the evening sky over a sea of clouds, as JPEG. It takes cjpeg, which ./dev exec provides.
import { execFileSync } from 'node:child_process';
import { around, dice, mix, ramp, range, TAU } from '../art/shapes.mjs';

/** @import { Vector } from '../art/shapes.mjs' */

const kWidth = 2560, kHeight = kWidth / 2;
const kTile = 1024, kEye = 150; // the clouds repeat after so many cells, and are seen from so many above
const kSun = { turn: -0.42, rise: 0.07 };

/** @type {(color: number) => Vector} */
const rgb = (color) => [color >> 16, color >> 8 & 255, color & 255];

/** @type {(stops: Vector[], share: number) => Vector} */
function gradient(stops, share) {
    const place = ramp(0, 1, share) * (stops.length - 1);
    return mix(stops[Math.floor(place)], stops[Math.ceil(place)], place % 1);
}

const kAir = [0xffd9a8, 0xffc39a, 0xf2a9a6, 0xb7a0cc, 0x7f96d8, 0x5f86d4, 0x5578c8].map(rgb);
const kVapour = [0x6f69b4, 0x9479bd, 0xcf8fb4, 0xf9ae9f, 0xffd9b4].map(rgb);
const kGlare = rgb(0xfff2c4), kWisp = rgb(0xffe0c8);

/** The height of the clouds in each cell: domes, with smaller domes on them. */
function billows() {
    const roll = dice(11);
    let heights = new Float32Array(kTile ** 2);
    for (const [count, size] of [[70, 62], [700, 26], [5000, 10]]) {
        const below = heights;
        heights = below.slice();
        for (let dome = 0; dome < count; dome++) {
            const x = Math.floor(roll() * kTile), y = Math.floor(roll() * kTile);
            const radius = Math.ceil(size * (0.5 + roll()));
            const base = below[y * kTile + x] - 0.25 * radius;
            for (let dy = -radius; dy <= radius; dy++) {
                for (let dx = -radius; dx <= radius; dx++) {
                    const cell = (y + dy & kTile - 1) * kTile + (x + dx & kTile - 1);
                    const inside = radius ** 2 - dx ** 2 - dy ** 2;
                    if (inside > 0) heights[cell] = Math.max(heights[cell], base + 0.62 * Math.sqrt(inside));
                }
            }
        }
    }
    /** @type {(x: number, y: number) => number} */
    const at = (x, y) => heights[(y & kTile - 1) * kTile + (x & kTile - 1)];
    return (/** @type {number} */ x, /** @type {number} */ y) => {
        const left = Math.floor(x), top = Math.floor(y), u = x - left, v = y - top;
        return (at(left, top) * (1 - u) + at(left + 1, top) * u) * (1 - v)
            + (at(left, top + 1) * (1 - u) + at(left + 1, top + 1) * u) * v;
    };
}

/** @type {(turn: number, rise: number) => Vector} */
function air(turn, rise) {
    const away = Math.hypot(turn - kSun.turn, 1.3 * (rise - kSun.rise));
    const glare = 0.8 * Math.exp(-4 * away) + ramp(0.036, 0.028, away);
    return mix(gradient(kAir, (Math.max(rise, 0) / 0.9) ** 0.62), kGlare, Math.min(glare, 1));
}

export function sky() {
    const heightAt = billows(), pixels = Buffer.alloc(3 * kWidth * kHeight);
    for (const column of range(kWidth)) {
        const turn = (column / kWidth - 0.5) * TAU, [east, , north] = around(1, turn, 0), haze = air(turn, 0);
        let row = kHeight;
        // Outward from below the eye, each cloud paints what the nearer ones have left.
        for (let distance = 1; distance < 9000; distance += 0.4 + distance / 350) {
            const x = east * distance, y = north * distance, height = heightAt(x, y);
            const top = kHeight * (0.5 + Math.atan2(kEye - height, distance) / Math.PI);
            if (top > row - 1) continue;
            const facing = [3, 9, 26].reduce((sum, step) =>
                sum + Math.tanh((height - heightAt(x - step, y + 0.2 * step)) / step + 0.1), 0);
            const lit = gradient(kVapour, 0.22 + 0.11 * facing + height / 105);
            const color = mix(lit, haze, 1 - Math.exp(-((distance / 1500) ** 1.2)));
            while (row - 1 >= top) pixels.set(color, 3 * (--row * kWidth + column));
        }
        while (row-- > 0) {
            const rise = (0.5 - row / kHeight) * Math.PI, reach = 60 / (Math.max(rise, 0) + 0.06);
            const wisp = ramp(24, 70, heightAt(0.6 * east * reach, 1.6 * north * reach)) * ramp(0.03, 0.2, rise);
            pixels.set(mix(air(turn, rise), kWisp, 0.6 * wisp * ramp(0.9, 0.3, rise)), 3 * (row * kWidth + column));
        }
    }
    const input = Buffer.concat([Buffer.from(`P6 ${kWidth} ${kHeight} 255\n`), pixels]);
    return execFileSync('cjpeg', ['-quality', '82', '-optimize', '-smooth', '40'], { input });
}
