// What changes a sound's colour, and puts it in a space.
import { RATE, render, valueAt } from './signals.mjs';

/** @import { Curve, Sound } from './signals.mjs' */

/**
 * A state-variable filter, which stays stable as its frequency sweeps.
 * @param {'low' | 'band' | 'high'} kept
 * @returns {(sound: Sound, hertz: Curve, resonance?: number) => Sound} A resonance above 0.7 rings.
 */
const filter = (kept) => (sound, hertz, resonance = 0.7) => {
    let first = 0, second = 0;
    return sound.map((sample, i) => {
        const g = Math.tan(Math.PI * Math.min(valueAt(hertz, i / RATE) / RATE, 0.45));
        const high = (sample - (1 / resonance + g) * first - second) / (1 + g / resonance + g * g);
        const band = first + g * high, low = second + g * band;
        first = band + g * high;
        second = low + g * band;
        return kept === 'low' ? low : kept === 'high' ? high : band / resonance;
    });
};

export const lowpass = filter('low'), bandpass = filter('band'), highpass = filter('high');

/** Thickens it, by rounding off its peaks. @param {Sound} sound */
export const drive = (sound, amount = 2) => sound.map((sample) => Math.tanh(sample * amount) / Math.tanh(amount));

/**
 * Only the repeats, each a little duller than the last.
 * @param {Sound} sound @param {number} delay @param {number} feedback @param {number} tail
 */
function repeats(sound, delay, feedback, tail) {
    const out = render(sound.length / RATE + tail, () => 0), gap = Math.round(delay * RATE);
    for (let i = gap, dulled = 0; i < out.length; i++)
        out[i] = dulled += 0.6 * ((sound[i - gap] ?? 0) + feedback * out[i - gap] - dulled);
    return out;
}

/** @param {Sound} dry @param {Sound} wet @param {number} amount */
const blend = (dry, wet, amount) => wet.map((sample, i) => (dry[i] ?? 0) + amount * sample);

/** @param {Sound} sound */
export function echo(sound, { delay = 0.12, feedback = 0.35, amount = 0.3 } = {}) {
    return blend(sound, repeats(sound, delay, feedback, delay * (1 + Math.log(0.001) / Math.log(feedback))), amount);
}

/** It dies away in `seconds`. Two channels with different `spread`s sound wide. @param {Sound} sound */
export function reverb(sound, { seconds = 1.4, amount = 0.25, spread = 0 } = {}) {
    const source = highpass(sound, 200), wet = render(sound.length / RATE + seconds, () => 0);
    for (const milliseconds of [23.3, 27.1, 30.7, 34.9, 38.3, 42.1, 46.7, 51.1]) {
        const delay = (milliseconds + spread) / 1000;
        repeats(source, delay, 0.001 ** (delay / seconds), seconds).forEach((sample, i) => wet[i] += sample / 5);
    }
    // Each of these smears the repeats, and leaves their colour alone.
    for (const gap of [491, 277, 113]) {
        const held = new Float32Array(gap);
        wet.forEach((sample, i) => {
            wet[i] = held[i % gap] - 0.6 * sample;
            held[i % gap] = sample + 0.6 * wet[i];
        });
    }
    return blend(sound, wet, amount);
}
