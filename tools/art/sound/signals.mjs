// Oscillators, noise and envelopes. Times are in seconds, and a sound is one channel of samples from -1 to 1.

/** @typedef {Float32Array} Sound */
/** @typedef {number | ((seconds: number) => number)} Curve A number, or one that changes as a sound goes on. */

export const RATE = 44100;
const TURN = 2 * Math.PI;

/** @param {Curve} curve @param {number} seconds */
export const valueAt = (curve, seconds) => (typeof curve === 'number' ? curve : curve(seconds));

/** @param {number} seconds @param {(seconds: number) => number} sampleAt It is called in order. @returns {Sound} */
export const render = (seconds, sampleAt) =>
    new Float32Array(Math.round(seconds * RATE)).map((_zero, index) => sampleAt(index / RATE));

/** In hertz. @param {string} note Such as 'A4', 'F#3' or 'Bb2'. */
export function pitch(note) {
    const [, letter, accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(note) ?? [];
    if (!letter) throw new Error(`'${note}' is not a note such as 'A4', 'F#3' or 'Bb2'`);
    const semitone = 'C.D.EF.G.A.B'.indexOf(letter) + Number(accidental === '#') - Number(accidental === 'b');
    return 440 * 2 ** (Number(octave) - 4 + (semitone - 9) / 12);
}

// Curves

/** Falls to a third in each `seconds`. @param {number} seconds */
export const decay = (seconds) => (/** @type {number} */ t) => Math.exp(-t / seconds);

/** By equal ratios, as a pitch should. @param {number} from @param {number} to @param {number} seconds */
export const glide = (from, to, seconds) => (/** @type {number} */ t) =>
    from * (to / from) ** Math.min(t / seconds, 1);

/** It sets in gradually. @param {number} hertz @param {number} [depth] As a share of the pitch. */
export const vibrato = (hertz, depth = 0.005, speed = 5.5) => (/** @type {number} */ t) =>
    hertz * (1 + depth * Math.min(t / 0.4, 1) * Math.sin(TURN * speed * t));

/**
 * Rises, falls to `sustain`, and once `held` is over dies away. The whole lasts `held + release`.
 * @param {number} held
 */
export const envelope = (held, { attack = 0.005, fall = 0.15, sustain = 0.7, release = 0.1 } = {}) =>
    (/** @type {number} */ t) => {
        const level = Math.min(t / attack, 1) * (sustain + (1 - sustain) * Math.exp(-t / fall));
        return level * Math.max(0, 1 - Math.max(0, t - held) / release) ** 2;
    };

// Sources

/** Rounds off a wave's jump, which would otherwise add harsh tones. @param {number} phase @param {number} step */
function soften(phase, step) {
    if (phase < step) return -((1 - phase / step) ** 2);
    return phase > 1 - step ? (1 - (1 - phase) / step) ** 2 : 0;
}

/** @type {(phase: number, step: number) => number} */
const saw = (phase, step) => 2 * phase - 1 - soften(phase, step);

/** @satisfies {Record<string, (phase: number, step: number) => number>} */
const WAVES = {
    sine: (phase) => Math.sin(TURN * phase),
    triangle: (phase) => 4 * Math.abs((phase + 0.75) % 1 - 0.5) - 1,
    saw,
    square: (phase, step) => saw(phase, step) - saw((phase + 0.5) % 1, step),
    pulse: (phase, step) => (saw(phase, step) - saw((phase + 0.25) % 1, step)) / 1.5,
};

/** Takes off the click at each end. @param {Sound} sound */
function taper(sound) {
    return sound.map((sample, i) => sample * Math.min(1, i / (0.001 * RATE), (sound.length - 1 - i) / (0.005 * RATE)));
}

/**
 * `brightness` bends the wave with a sine at `ratio` times its pitch: whole ratios are mellow, and others metallic.
 * @param {{ hertz: Curve, seconds: number, wave?: keyof typeof WAVES, level?: Curve, brightness?: Curve,
 *     ratio?: number }} how
 */
export function tone({ hertz, seconds, wave = 'sine', level = 1, brightness = 0, ratio = 1 }) {
    let turns = 0;
    return taper(render(seconds, (t) => {
        const step = valueAt(hertz, t) / RATE;
        const phase = turns + valueAt(brightness, t) * Math.sin(TURN * ratio * turns) / TURN;
        turns += step;
        return step < 0.5 ? WAVES[wave](phase - Math.floor(phase), step) * valueAt(level, t) : 0;
    }));
}

/** White, and the same for the same seed. @param {{ seconds: number, level?: Curve, seed?: number }} how */
export function noise({ seconds, level = 1, seed = 1 }) {
    let state = seed;
    return taper(render(seconds, (t) => {
        state = Math.imul(state, 1664525) + 1013904223 | 0;
        return state / 2 ** 31 * valueAt(level, t);
    }));
}

// Putting sounds together

/** @param {Sound} sound @param {Curve} level */
export const amplify = (sound, level) => sound.map((sample, i) => sample * valueAt(level, i / RATE));

/** The same sound, after some silence. @param {number} seconds @param {Sound} sound */
export function after(seconds, sound) {
    const start = Math.round(seconds * RATE), later = new Float32Array(start + sound.length);
    later.set(sound, start);
    return later;
}

/** All at once. @param {Sound[]} sounds @returns {Sound} */
export function mix(...sounds) {
    const sum = new Float32Array(Math.max(...sounds.map(({ length }) => length)));
    for (const sound of sounds) sound.forEach((sample, i) => sum[i] += sample);
    return sum;
}

/** @param {Sound} sound */
export const peakOf = (sound) => sound.reduce((most, sample) => Math.max(most, Math.abs(sample)), 1e-9);

/** Scales it to that peak, and drops any silence from its end. @param {Sound} sound */
export function normalize(sound, peak = 0.7) {
    const scaled = amplify(sound, peak / peakOf(sound));
    return scaled.slice(0, scaled.findLastIndex((sample) => Math.abs(sample) > 0.0005) + 1);
}

/** Makes a steady sound, such as wind, into a loop: its last `overlap` fades into its start. @param {Sound} sound */
export function seamless(sound, overlap = 0.2) {
    const count = Math.round(overlap * RATE), end = sound.length - count;
    return sound.slice(0, end).map((sample, i) =>
        (i < count ? sample * Math.sqrt(i / count) + sound[end + i] * Math.sqrt(1 - i / count) : sample));
}
