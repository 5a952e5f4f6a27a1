// Tumble's effects, and its tune.
import {
    after, amplify, bandpass, decay, drums, echo, effects, glide, instruments, mix, noise, normalize, reverb, song,
    tone,
} from '../art/sound.mjs';

const { bass, bell, flute, marimba, pad, pluck } = instruments;

/** Two wooden blocks meet. */
const knock = () => normalize(mix(
    ...[[410, 0.035], [1130, 0.018], [1870, 0.01]].map(([hertz, fall]) =>
        amplify(tone({ hertz, seconds: 0.2, level: decay(fall) }), 20 * fall)),
    bandpass(noise({ seconds: 0.04, level: decay(0.006) }), 1800)), 0.6);

const boing = () => normalize(mix(after(0.1, effects.whoosh(1)), tone({
    wave: 'triangle', seconds: 1, level: decay(0.25),
    hertz: (t) => glide(110, 520, 0.6)(t) * (1 + 0.25 * Math.exp(-4 * t) * Math.sin(95 * t)),
})), 0.6);

/** One bar of each chord, in the order of the tune. @type {(bars: Record<string, string>) => string} */
const changes = (bars) => [...'FABCFABCBCADBCFF'].map((chord) => bars[chord]).join(' | ');

const kVerse = 'A4 C5 F5 . E5 F5 . C5 | E5 . C5 A4 . C5 E5 . | D5 F5 Bb5 . A5 G5 . F5 | G5 . E5 C5 . . . . |'
    + 'A4 C5 F5 . E5 F5 . A5 | G5 . E5 C5 . E5 G5 . | F5 D5 Bb4 . D5 F5 . D5 | E5 . G5 . C5 . . . ';
const kChorus = 'D5 - - F5 Bb5 - A5 - | G5 - - E5 C5 - - . | C5 - - E5 A5 - G5 - | F5 - - E5 D5 - - . |'
    + 'D5 - F5 - Bb5 - A5 Bb5 | C6 - G5 - E5 - G5 - | F5 - - - - - - . | . . . . . . . . ';
const kRest = '. '.repeat(64);

/** In one channel, for a file of half the size. */
const tune = () => normalize(mix(...song({ bpm: 116, swing: 0.22, tracks: [
    { play: marimba, notes: kVerse + kRest, echo: 0.15 },
    { play: flute, notes: kRest + kChorus, volume: 0.75, reverb: 0.35 },
    { play: pluck, volume: 0.5, notes: changes(Object.fromEntries(
        Object.entries({ F: 'A3+C4+F4', A: 'A3+C4+E4', B: 'Bb3+D4+F4', C: 'G3+C4+E4', D: 'A3+D4+F4' })
            .map(([name, chord]) => [name, `. . ${chord} . . ${chord} ${chord} .`]))) },
    { play: pad, step: 4, volume: 0.35, reverb: 0.4,
        notes: changes({ F: 'F3+C4', A: 'E3+C4', B: 'F3+D4', C: 'G3+E4', D: 'F3+D4' }) },
    { play: bass, volume: 0.7, reverb: 0, step: 1,
        notes: changes({ F: 'F2 . C3 .', A: 'A2 . E2 A2', B: 'Bb2 . F2 .', C: 'C3 . G2 E2', D: 'D2 . A2 D2' }) },
    { play: drums.kick, notes: 'x . . . x . . o', volume: 0.5, reverb: 0 },
    { play: drums.shaker, notes: 'o o x o', volume: 0.8 },
    { play: knock, notes: '. . o . . . o . | . . o . . o . o', volume: 0.35 },
] })));

export const sounds = {
    tune,
    knock,
    boing,
    boom: () => effects.explosion(1.1),
    toss: () => effects.whoosh(0.22),
    jump: () => effects.jump(300),
    step: () => effects.thud(190),
    ouch: () => effects.hit(420),
    point: () => effects.coin('C6'),
    loose: () => normalize(echo(effects.phrase(marimba, 'C6 A5 F5', 0.06)), 0.5),
    star: () => normalize(reverb(effects.phrase(bell, 'F5 A5 C6 F6', 0.07)).slice(0, 80000), 0.6),
    win: effects.win,
    lose: effects.lose,
};
