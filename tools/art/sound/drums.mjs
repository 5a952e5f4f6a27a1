// Each is one stroke, at a level that suits the others.
import { bandpass, drive, highpass, lowpass } from './filters.mjs';
import { after, amplify, decay, glide, mix, noise, tone } from './signals.mjs';

/** @param {number} fall @param {number} seed */
const hiss = (fall, seed) => noise({ seconds: 6 * fall, level: decay(fall), seed });

export const kick = () => amplify(drive(tone({ hertz: glide(160, 48, 0.07), seconds: 0.4, level: decay(0.08) })), 0.75);

export const tom = () => amplify(tone({ hertz: glide(190, 105, 0.15), seconds: 0.5, level: decay(0.1) }), 0.6);

export const snare = () => amplify(mix(
    tone({ wave: 'triangle', hertz: glide(240, 170, 0.05), seconds: 0.2, level: decay(0.035) }),
    lowpass(highpass(hiss(0.05, 2), 1200), 8000)), 0.45);

export const clap = () =>
    bandpass(mix(hiss(0.005, 3), after(0.011, hiss(0.005, 4)), after(0.023, hiss(0.045, 5))), 1400, 1.2);

export const hat = () => amplify(highpass(hiss(0.015, 6), 7000), 0.25);

export const openHat = () => amplify(highpass(hiss(0.08, 7), 7000), 0.18);

export const shaker = () =>
    amplify(bandpass(noise({ seconds: 0.12, level: (t) => t / 0.015 * Math.exp(1 - t / 0.015) }), 6000, 1.5), 0.25);

export const crash = () => amplify(lowpass(highpass(hiss(0.4, 8), 3500), 11000), 0.25);
