// Two pieces in A minor, and the effects.
import {
    decay, drums, effects, glide, instruments, lowpass, mix, normalize, reverb, song, tone,
} from '../art/sound.mjs';

const CHORDS = 'A3+C4+E4 F3+A3+C4 D3+F3+A3 E3+G#3+B3';
/** @type {(bars: string[], times: number) => string} */
const each = (bars, times) => bars.map((bar) => `${bar} `.repeat(times)).join('| ');
const ARPEGGIO = each(['A4 E5 C5 E5', 'F4 C5 A4 C5', 'D4 A4 F4 A4', 'E4 B4 G#4 B4'], 4);

const calm = () => song({ bpm: 84, peak: 0.45, tracks: [
    { play: instruments.pad, notes: CHORDS, step: 4, reverb: 0.5 },
    { play: instruments.bell, volume: 0.35, echo: 0.4,
        notes: 'E5 . . A5 . . C6 . | . . A5 . . F5 . . | D5 . . F5 . . A5 . | . . G#5 . . E5 . .' },
] });

const battle = () => song({ bpm: 138, peak: 0.55, tracks: [
    { play: instruments.pad, notes: CHORDS, step: 4, volume: 0.45, reverb: 0.3 },
    { play: instruments.bass, notes: each(['A1 A1 A2 A1', 'F1 F1 F2 F1', 'D2 D2 D3 D2', 'E2 E2 E3 E2'], 2) },
    { play: instruments.pluck, notes: ARPEGGIO, step: 0.25, volume: 0.4, pan: -0.35, echo: 0.3 },
    { play: instruments.lead, volume: 0.5, pan: 0.2, echo: 0.3, notes: `${'. '.repeat(32)}
        A5 - - E5 A5 - B5 C6 | - - A5 - F5 - - . | F5 - - D5 F5 - G5 A5 | G#5 - - - E5 - - . |
        A5 - - E5 A5 - C6 E6 | - - C6 - A5 - - . | D6 - C6 - A5 - F5 A5 | B5 - - - G#5 - E5 . |
        C6 - B5 A5 - - E5 - | F5 - A5 - C6 - - . | D6 - - C6 A5 - F5 - | E5 - G#5 - B5 - - .` },
    { play: drums.kick, notes: 'x . x . x . x .' },
    { play: drums.clap, notes: '. . x . . . x .', volume: 0.6, reverb: 0.2 },
    { play: drums.hat, notes: 'o o x o', step: 0.25, volume: 0.5, pan: 0.3 },
] });

/** Wings that rise in pitch, a little out of tune with each other. */
const raid = () => normalize(lowpass(mix(...[110, 113, 167].map((hertz) => tone({
    wave: 'saw', hertz: glide(hertz, 2 * hertz, 1.2), seconds: 1.5, level: (t) => Math.sin(Math.PI * t / 1.5) ** 2,
}))), 1600), 0.45);

export const sounds = {
    calm, battle, raid, won: effects.win, lost: effects.lose, gift: effects.powerUp, blast: effects.explosion,
    wave: () => normalize(reverb(effects.phrase(instruments.stab, 'A3+E4 A3+E4 C4+G4 E4+B4', 0.14, 0.5)), 0.5),
    alarm: () => normalize(tone({ wave: 'triangle', hertz: 880, seconds: 0.3, level: decay(0.1) }), 0.4),
    ready: () => effects.coin('A5 E6'),
    dash: () => effects.whoosh(0.28),
    zap: () => effects.shot(700),
    pop: () => effects.click(1500),
    sting: () => effects.hit(240),
    nova: () => effects.explosion(2, 4),
};
