// The game's effects and music. The effects keep to the notes C, D, E, G and A, which suit every tune.
import {
    after, amplify, bandpass, decay, drums, echo, effects, glide, instruments, lowpass, mix, noise, normalize, reverb,
    song, tone,
} from '../art/sound.mjs';

const { bass, bell, flute, keys, marimba, pad, pluck } = instruments;
const { phrase } = effects;

/** In one channel, which keeps the files small. @param {Parameters<typeof song>[0]} score */
const tune = (score) => amplify(mix(...song(score)), 0.5);

/** Each chord, broken into eight notes. @param {string[]} chords Of four notes each. */
const broken = (chords, order = [0, 1, 2, 3, 2, 1, 2, 1]) =>
    chords.flatMap((chord) => order.map((index) => chord.split('+')[index])).join(' ');

/** Each chord's root, in a rhythm where `x` stands for it. @param {string[]} chords @param {string} rhythm */
const roots = (chords, rhythm) => chords.map((chord) => rhythm.replaceAll('x', chord.split('+')[0])).join(' ');

const C = 'C3+G3+C4+E4', Dm = 'D3+A3+D4+F4', Em = 'E3+G3+B3+E4';
const F = 'F3+A3+C4+E4', G = 'G3+B3+D4+G4', Am = 'A2+E3+A3+C4';

const THEME = `E5 - G5 A5 G5 - E5 D5 | C5 - - D5 E5 - . . | A4 - C5 D5 E5 - D5 C5 | D5 - - - . . G4 . |
               E5 - G5 A5 C6 - B5 A5 | G5 - - E5 G5 - . . | A5 - G5 E5 D5 - E5 D5 | C5 - - - - - . .`;
const THEME_CHORDS = [C, Am, F, G, Am, Em, F, C];

const lullaby = () => tune({ bpm: 80, tracks: [
    { play: bell, notes: THEME, echo: 0.25, reverb: 0.4 },
    { play: pad, notes: THEME_CHORDS.join(' '), step: 4, volume: 0.7, reverb: 0.4 },
    { play: pluck, notes: broken(THEME_CHORDS), volume: 0.3, reverb: 0.3 },
] });

function glade() {
    const chords = [...THEME_CHORDS, F, G, Em, Am, Dm, F, G, G], rest = '. '.repeat(64);
    const answer = `A5 . A5 G5 A5 . C6 . | B5 . G5 . D5 . . . | G5 . G5 E5 G5 . B5 . | A5 . E5 . C5 . . . |
                    D5 E5 F5 . A5 . F5 . | E5 . C5 . A4 . C5 . | D5 . . E5 D5 . B4 . | G4 . A4 . B4 . D5 .`;
    return tune({ bpm: 108, swing: 0.15, tracks: [
        { play: flute, notes: `${THEME} ${rest}`, volume: 0.8, echo: 0.2, reverb: 0.3 },
        { play: marimba, notes: `${rest} ${answer}`, volume: 0.8, echo: 0.25 },
        { play: pluck, notes: broken(chords), volume: 0.45, reverb: 0.2 },
        { play: bass, notes: roots(chords, 'x - . x . . x .'), transpose: -12, volume: 0.55 },
        { play: drums.kick, notes: 'x . . . o . . .', volume: 0.4 },
        { play: drums.shaker, notes: 'o o x o', volume: 0.5 },
    ] });
}

function marsh() {
    const chords = [Am, Am, F, Em, Am, C, Dm, Em];
    const notes = `E5 - - A5 - - B5 C6 | B5 - A5 - E5 - - - | . . A5 - G5 - E5 C5 | E5 - - - - - . . |
                   E5 - - A5 - - C6 D6 | E6 - D6 - C6 - G5 - | A5 - - F5 D5 - E5 F5 | E5 - - - B4 - . .`;
    return tune({ bpm: 88, swing: 0.1, tracks: [
        { play: keys, notes, volume: 0.7, echo: 0.4, reverb: 0.4 },
        { play: marimba, notes: broken(chords, [0, 2, 3, 1, 2, 3, 1, 2]), transpose: 12, volume: 0.3, echo: 0.3 },
        { play: pad, notes: chords.join(' '), step: 4, volume: 0.6, reverb: 0.4 },
        { play: bass, notes: roots(chords, 'x - - x - - . .'), transpose: -12, volume: 0.5 },
        { play: drums.tom, notes: 'x . . o . . . . | x . . o . . o .', volume: 0.35, reverb: 0.3 },
    ] });
}

function heights() {
    const chords = [Am, F, C, G, Am, F, Dm, Em, F, G, Am, C, F, G, Em, Em];
    const notes = `A4 - C5 D5 E5 - D5 C5 | A5 - - G5 E5 - . . | G5 - E5 G5 C6 - B5 G5 | D5 - - - . . E5 G5 |
                   A5 - G5 A5 C6 - B5 A5 | C6 - - A5 F5 - . . | F5 - A5 F5 D5 - E5 F5 | E5 - - - - - . . |
                   C6 - - - A5 - C6 - | D6 - - - B5 - G5 - | E6 - - D6 C6 - A5 - | G5 - - - E5 - G5 - |
                   A5 - - - C6 - A5 - | B5 - - - D6 - B5 - | G5 - - - B5 - - - | E5 - - - - - . .`;
    return tune({ bpm: 132, tracks: [
        { play: flute, notes, volume: 0.85, echo: 0.25, reverb: 0.3 },
        { play: pluck, notes: broken(chords, [0, 2, 3, 2, 1, 2, 3, 2]), transpose: 12, volume: 0.35, echo: 0.3 },
        { play: pad, notes: chords.join(' '), step: 4, volume: 0.5, reverb: 0.3 },
        { play: bass, notes: roots(chords, 'x . x x . x x .'), transpose: -12, volume: 0.6 },
        { play: drums.kick, notes: 'x . . x x . . .', volume: 0.55 },
        { play: drums.snare, notes: '. . x . . . x . | . . x . . . x o', volume: 0.35, reverb: 0.2 },
        { play: drums.hat, notes: 'o x', volume: 0.4 },
    ] });
}

export const sounds = {
    lullaby, glade, marsh, heights,
    click: () => effects.click(880),
    jump: () => amplify(effects.jump(330), 0.6),
    land: () => amplify(effects.thud(120), 0.6),
    stomp: () => effects.hit(420),
    ember: () => amplify(effects.coin('E6 A6'), 0.6),
    dash: () => normalize(mix(effects.whoosh(0.2), amplify(effects.jump(660), 0.25)), 0.5),
    bud: () => normalize(amplify(phrase(bell, 'A5 D6 G6', 0.035), decay(0.2)), 0.45),
    bounce: () => normalize(tone({
        hertz: (t) => glide(130, 440, 0.25)(t) * (1 + 0.12 * Math.sin(130 * t)),
        seconds: 0.5, level: decay(0.13), brightness: 0.8,
    }), 0.55),
    crumble: () => normalize(
        bandpass(noise({ seconds: 0.4, level: (t) => decay(0.14)(t) * Math.sin(70 * t) ** 4 }), 2600), 0.35),
    hurt: () => normalize(echo(mix(effects.hit(260), amplify(phrase(marimba, 'A5 E5 C5 A4', 0.06), 0.6))), 0.65),
    lantern: () => normalize(reverb(mix(effects.whoosh(0.3), after(0.08, phrase(bell, 'C5 G5 C6 E6', 0.08)))), 0.6),
    beacon: () => normalize(reverb(mix(
        effects.whoosh(0.6), phrase(bell, 'C5 E5 G5 A5 C6 E6 G6+C6', 0.11), after(0.5, phrase(pad, C, 0, 1.4)))), 0.75),
    rumble: () => normalize(lowpass(effects.explosion(2.6), 420), 0.8),
    lose: effects.lose,
};
