// Two pieces in A minor, and the effects.
import { drums, effects, instruments, normalize, reverb, song } from '../art/sound.mjs';

const CHORDS = 'A3+C4+E4 F3+A3+C4 D3+F3+A3 E3+G#3+B3';
/** @type {(bars: string[], times: number) => string} */
const each = (bars, times) => bars.map((bar) => `${bar} `.repeat(times)).join('| ');
const ARPEGGIO = each(['A4 E5 C5 E5', 'F4 C5 A4 C5', 'D4 A4 F4 A4', 'E4 B4 G#4 B4'], 4);

const calm = () => song({ bpm: 84, peak: 0.45, tracks: [
    { play: instruments.pad, notes: CHORDS, step: 4, reverb: 0.5 },
    { play: instruments.bell, notes: 'E5 . . A5 . . C6 . | . . A5 . . F5 . . | D5 . . F5 . . A5 . | . . G#5 . . E5 . .', volume: 0.35, echo: 0.4 },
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

export const sounds = {
    calm, battle, won: effects.win, lost: effects.lose, gift: effects.powerUp, blast: effects.explosion,
    wave: () => normalize(reverb(effects.phrase(instruments.stab, 'A3+E4 A3+E4 C4+G4 E4+B4', 0.14, 0.5)), 0.5),
    dash: () => effects.whoosh(0.28),
    zap: () => effects.shot(700),
    pop: () => effects.click(1500),
    sting: () => effects.hit(240),
    nova: () => effects.explosion(2, 4),
};
