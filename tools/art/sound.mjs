// A small synthesiser, for the sounds of the examples and templates. Writing Ogg takes sndfile-convert, so run a maker
// as `./dev exec node make.mjs`.
//
//     save('coin.ogg', effects.coin());
//     const zap = tone({ wave: 'saw', hertz: glide(900, 200, 0.2), seconds: 0.3, level: decay(0.08) });
//     save('zap.ogg', normalize(echo(lowpass(zap, 3000))));
//     save('theme.ogg', song({ bpm: 112, tracks: [
//         { play: instruments.marimba, notes: 'E5 G5 A5 - G5 E5 D5 . | C5 D5 E5 - D5 - . .', pan: 0.3, echo: 0.2 },
//         { play: instruments.pad, notes: 'A3+C4+E4 F3+A3+C4', step: 4, volume: 0.5, reverb: 0.4 },
//         { play: instruments.bass, notes: 'A2 . . A2 . . E2 . | F2 . . F2 . . G2 .' },
//         { play: drums.kick, notes: 'x . . . x . . .' },
//         { play: drums.hat, notes: '. o . x', volume: 0.5 },
//     ] }));
export * as drums from './sound/drums.mjs';
export * as effects from './sound/effects.mjs';
export * as instruments from './sound/instruments.mjs';
export * from './sound/files.mjs';
export * from './sound/filters.mjs';
export * from './sound/signals.mjs';
export * from './sound/song.mjs';
