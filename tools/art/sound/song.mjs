// A sequencer. Notes are written as text, one word a step:
//
//     C4        a note         C4+E4+G4  a chord          -  holds the last one     .  a rest
//     x         a stroke       o         a soft stroke    |  nothing: a bar line, for the eye
import { echo, reverb } from './filters.mjs';
import { amplify, mix, peakOf, pitch, RATE } from './signals.mjs';

/** @import { Sound } from './signals.mjs' */

/**
 * @typedef {object} Track
 * @property {import('./instruments.mjs').Instrument} play An instrument or a drum.
 * @property {string} notes In a loop, they repeat to fill the longest track, which they must divide.
 * @property {number} [step] In beats: 0.5 by default.
 * @property {number} [volume]
 * @property {number} [pan] From -1 on the left to 1 on the right.
 * @property {number} [transpose] In semitones.
 * @property {number} [echo] How much, from 0 to 1.
 * @property {number} [reverb] Likewise.
 */

/** @param {Track} track */
const wordsOf = ({ notes }) => notes.split(/[\s|]+/).filter(Boolean);

/** @param {Track} track */
const beatsOf = (track) => wordsOf(track).length * (track.step ?? 0.5);

/**
 * One track alone, with all that rings on after its end.
 * @param {Track} track @param {number} times @param {number} beat In seconds. @param {number} swing
 */
function perform(track, times, beat, swing) {
    const { play, step = 0.5, volume = 1, transpose = 0 } = track;
    /** @type {string[]} */
    const words = Array(times).fill(wordsOf(track)).flat();
    /** @type {Map<string, Sound>} */
    const made = new Map();
    const notes = words.flatMap((word, index) => {
        if (word === '.' || word === '-') return [];
        let steps = 1;
        while (words[index + steps] === '-') steps++;
        const key = `${word} ${steps}`, isStroke = word === 'x' || word === 'o';
        const pitches = isStroke ? [220] : word.split('+').map(pitch), held = (steps - 0.1) * step * beat;
        const sound = made.get(key) ?? mix(...pitches.map((hertz) => play(hertz * 2 ** (transpose / 12), held)));
        made.set(key, sound);
        const isOffBeat = step < 1 && index % 2 === 1;
        return {
            sound,
            start: Math.round((index + (isOffBeat ? swing : 0)) * step * beat * RATE),
            level: volume * (word === 'o' ? 0.5 : 1) * (isOffBeat ? 0.85 : 1) / Math.sqrt(pitches.length),
        };
    });
    const all = new Float32Array(Math.max(0, ...notes.map(({ sound, start }) => start + sound.length)));
    for (const { sound, start, level } of notes) sound.forEach((sample, i) => all[start + i] += level * sample);
    return all;
}

/**
 * Gives the left and right channels. In a loop, what rings on past the end is heard at the start, so there is no seam.
 * @param {{ bpm: number, tracks: Track[], loop?: boolean, swing?: number, peak?: number }} score
 *     `swing` is the share of a step by which every second one is late.
 * @returns {Sound[]}
 */
export function song({ bpm, tracks, loop = true, swing = 0, peak = 0.7 }) {
    const beat = 60 / bpm, beats = Math.max(...tracks.map(beatsOf));
    const parts = tracks.map((track, index) => {
        const times = loop ? beats / beatsOf(track) : 1;
        if (Math.abs(times - Math.round(times)) > 1e-6)
            throw new Error(`track ${index} has ${beatsOf(track)} beats, which do not divide the song's ${beats}`);
        const dry = perform(track, Math.round(times), beat, swing);
        return track.echo ? echo(dry, { delay: 0.75 * beat, amount: track.echo }) : dry;
    });
    const channels = [-1, 1].map((side) => {
        const whole = mix(...parts.map((part, index) => {
            const { pan = 0, reverb: amount = 0.1 } = tracks[index];
            return amplify(amount > 0 ? reverb(part, { amount, spread: side }) : part, Math.sqrt((1 + side * pan) / 2));
        }));
        if (!loop) return whole;
        const round = new Float32Array(Math.round(beats * beat * RATE));
        whole.forEach((sample, i) => round[i % round.length] += sample);
        return round;
    });
    const level = peak / Math.max(...channels.map(peakOf));
    return channels.map((channel) => amplify(channel, level));
}
