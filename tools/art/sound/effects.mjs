// Stock sounds, to use as they are or to start from. Each is mono, and as loud as its part in a game deserves.
import { bandpass, drive, echo, lowpass, reverb } from './filters.mjs';
import { bell, keys, lead, marimba } from './instruments.mjs';
import { after, amplify, decay, glide, mix, noise, normalize, pitch, tone } from './signals.mjs';

/** @import { Instrument } from './instruments.mjs' */

/** Notes in turn, the last of which is held. @param {Instrument} play @param {string} notes @param {number} gap */
export const phrase = (play, notes, gap, held = gap) => mix(...notes.split(' ').map((chord, index, all) =>
    after(index * gap, mix(...chord.split('+').map((note) => play(pitch(note), all[index + 1] ? gap : held))))));

export const click = (hertz = 1100) =>
    normalize(tone({ hertz, seconds: 0.06, level: decay(0.01), brightness: 0.6 }), 0.35);

export const coin = (notes = 'G5 D6') => normalize(amplify(phrase(bell, notes, 0.06), decay(0.18)), 0.5);

export const jump = (hertz = 260) => normalize(tone({
    wave: 'triangle', hertz: glide(hertz, 2.5 * hertz, 0.14), seconds: 0.25, level: decay(0.07), brightness: 0.5,
}), 0.5);

/** A landing, a footstep or a knock. */
export const thud = (hertz = 140, seed = 1) => normalize(mix(
    tone({ hertz: glide(hertz, hertz / 2, 0.08), seconds: 0.2, level: decay(0.04) }),
    lowpass(noise({ seconds: 0.12, level: decay(0.02), seed }), 7 * hertz)), 0.55);

export const hit = (hertz = 320) => normalize(drive(mix(
    lowpass(tone({ wave: 'square', hertz: glide(hertz, hertz / 4, 0.18), seconds: 0.3, level: decay(0.06) }), 2000),
    bandpass(noise({ seconds: 0.15, level: decay(0.03) }), 1500))), 0.6);

export const shot = (hertz = 1400) => normalize(lowpass(
    tone({ wave: 'pulse', hertz: glide(hertz, hertz / 6, 0.13), seconds: 0.18, level: decay(0.04) }), 3500), 0.4);

export const whoosh = (seconds = 0.35) => normalize(bandpass(
    noise({ seconds, level: (t) => Math.sin(Math.PI * t / seconds) ** 2 }), glide(400, 2600, seconds), 2), 0.45);

export const explosion = (seconds = 1.2, seed = 1) => normalize(drive(mix(
    amplify(lowpass(noise({ seconds, level: decay(seconds / 5), seed }), glide(3500, 140, seconds / 2)), 1.6),
    tone({ hertz: glide(110, 34, seconds / 3), seconds, level: decay(seconds / 7) }))), 0.8);

export const powerUp = () => normalize(echo(phrase(lead, 'C5 E5 G5 C6 E6', 0.05, 0.12)), 0.45);

export const win = () => normalize(reverb(mix(
    phrase(marimba, 'G4 C5 E5 G5 E5 G5+C6', 0.12), after(0.6, phrase(keys, 'C3+G3+E4+C5', 0, 0.9)))));

export const lose = () => normalize(reverb(phrase(keys, 'E4 Eb4 D4 F#2+C#4', 0.28, 0.9)), 0.6);
