// Each plays one note, and they are all about as loud as each other.
import { bandpass, drive, lowpass } from './filters.mjs';
import { amplify, decay, envelope, glide, mix, noise, tone, vibrato } from './signals.mjs';

/** @typedef {(hertz: number, held: number) => import('./signals.mjs').Sound} Instrument */

/**
 * Sines that each die away at their own pace.
 * @param {number} hertz @param {number} seconds @param {number[][]} parts Each a ratio, a level and a decay.
 */
const partials = (hertz, seconds, parts) => mix(...parts.map(([ratio, level, fall]) =>
    amplify(tone({ hertz: hertz * ratio, seconds, level: decay(fall) }), level)));

/** Wooden and round. @type {Instrument} */
export const marimba = (hertz) => partials(hertz, 1.2, [[1, 0.7, 0.2], [4, 0.2, 0.04], [9.9, 0.06, 0.012]]);

/** A music box. @type {Instrument} */
export const bell = (hertz) =>
    partials(hertz, 2.5, [[1, 0.45, 0.45], [2, 0.14, 0.3], [3.01, 0.08, 0.15], [5.43, 0.04, 0.06]]);

/** A plucked string. @type {Instrument} */
export const pluck = (hertz, held) => amplify(
    partials(hertz, held + 0.3, [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [n, 0.8 * Math.sin(0.7 * n) / n ** 1.3, 0.5 / n])),
    envelope(held, { attack: 0.002, sustain: 1, release: 0.3 }));

/** An electric piano. @type {Instrument} */
export const keys = (hertz, held) => tone({
    hertz, seconds: held + 0.25, brightness: (t) => 0.3 + 1.5 * Math.exp(-t / 0.2),
    level: (t) => 0.5 * envelope(held, { fall: 0.6, sustain: 0.15, release: 0.25 })(t),
});

/** Soft and breathy. @type {Instrument} */
export function flute(hertz, held) {
    const seconds = held + 0.12, level = envelope(held, { attack: 0.04, sustain: 0.85, release: 0.12 });
    return amplify(mix(tone({ hertz: vibrato(hertz), seconds, level, brightness: 0.4 }),
        amplify(bandpass(noise({ seconds, level }), 2 * hertz, 3), 0.25)), 0.4);
}

/** The voice of an old console, with its edge taken off. @type {Instrument} */
export const lead = (hertz, held) => amplify(lowpass(
    tone({ wave: 'pulse', hertz: vibrato(hertz), seconds: held + 0.08, level: envelope(held, { release: 0.08 }) }),
    Math.min(5 * hertz, 4500)), 0.55);

/** A short synthesiser stab, for arpeggios. @type {Instrument} */
export const stab = (hertz, held) => amplify(lowpass(
    tone({ wave: 'saw', hertz, seconds: held + 0.1, level: envelope(held, { sustain: 0.3 }) }),
    glide(8 * hertz, 1.5 * hertz, 0.2), 1.3), 0.6);

/** Slow and warm, for chords. @type {Instrument} */
export function pad(hertz, held) {
    const seconds = held + 0.7, level = envelope(held, { attack: 0.35, sustain: 1, release: 0.7 });
    const voices = [0.996, 1, 1.0047].map((detune) => tone({ wave: 'saw', hertz: hertz * detune, seconds, level }));
    return amplify(lowpass(mix(...voices), 500 + 2 * hertz), 0.2);
}

/** Deep, with enough edge for a small speaker. @type {Instrument} */
export function bass(hertz, held) {
    const seconds = held + 0.06, level = envelope(held, { sustain: 0.6, release: 0.06 });
    const edge = lowpass(tone({ wave: 'saw', hertz, seconds, level }), glide(1400, 350, 0.2));
    return amplify(drive(mix(tone({ hertz, seconds, level }), amplify(edge, -0.5)), 1.2), 0.42);
}
