// The bot's way through each route. Places are in tiles, from the bottom left of a level's rows.
import { climb, dash, fall, hero, hold, jump, meet, near, rise, run, sink, soar, until } from './moves.mjs';

// A move can be played only once, so what several routes share is a function.
const start = () => [hold(30), hold(1, 'play'), hold(20)];

/** Waits by the beacon, until the next scene puts the hero somewhere else. */
function* nextLevel() {
    const { x, y } = hero();
    yield* until(() => Math.hypot(hero().x - x, hero().y - y) > 9);
    yield* hold(10);
}

const glade = [
    // Hillocks, water and thorns.
    run(8.6), jump(12.5, 3), run(13.5), jump(16.5), run(17), jump(20), run(23.8), jump(29.5, 12), run(30), jump(36),
    // Up the boughs, and down again for what hangs over the pool.
    run(39.5), jump(43.5), run(44.5), jump(49.5), run(50.5), jump(55.5), run(56.5), jump(61.5),
    run(59.5), fall(56.5), run(56.8), jump(61.5),
    // Mushrooms.
    near('beetle', 3), jump('beetle'), fall(69.5), fall(69.5), fall(73),
    fall(85.5), fall(91.5), fall(97.5), soar(99.5), fall(102),
    // Moths.
    run(112.5), jump(116.5), fall(120.5), fall(124.5), fall(128.6),
    near('beetle', 3), jump('beetle'), fall(136), jump(138.5), run(139), jump(142), run(145),
];

const marsh = [
    // Gaps that take a dash.
    run(6), jump(10), run(13.2), rise(22), dash('right'), fall(23),
    run(26.8), rise(36), sink(36, 11), dash('right'), fall(37),
    // Rafts, and a moth between them.
    run(42.3), hold(8), meet('raft', 4), run(43), fall('raft'), jump(46.5), jump(48.5),
    rise(50.5), dash('up'), fall(52.5), soar(52.5), fall(56.5), jump('raft'),
    meet(58.5, 0.8), jump('raft'), rise(64), dash('right'), fall(64),
    near('beetle', 3), jump('beetle'), fall(71),
    // Buds.
    run(71.8), rise(80), dash('right'), run(80), dash('right'), fall(87),
    run(91), rise(91.5), dash('up'), soar(91.5), dash('up'), soar(92), fall(94),
    run(99.8), rise(110, 26), sink(110, 13.9), dash('right'), sink(117, 11.8), dash('right'), sink(124, 9.8),
    dash('right'), dash('right'), fall(127),
    // Under the thorns.
    run(133.3), hold(8), meet('raft', 4), run(134), fall('raft'), meet(138.5, 0.8), jump('raft'), meet(140.6, 0.3),
    rise(147, 20), dash('right'), run(148), dash('right'), fall(152.5),
    soar(158), dash('right'), run(159), dash('right'), fall(164), run(165), jump(168), run(170),
];

/** The first shaft, leaves, and the second shaft. */
const foothills = () => [
    run(20), rise(23), climb('right', 13, 23.4), jump('beetle'), fall(27.5), jump(27.5),
    run(23.3), jump(17.5), run(16), jump(13.5), jump(9.5), jump(5),
    rise(2), climb('left', 25, 7),
];

const heights = [
    ...foothills(),
    // The gloom wakes.
    run(13.8), jump(17.5), jump(21.5), rise(24), dash('up'), fall(26), rise(28), climb('right', 43, 22),
    // A moth and a bud lead across, and a mushroom up.
    run(21.3), jump(17.5), soar(12), dash('left'), run(11), dash('left'), fall(7), fall(3.5), fall(4.5),
    run(5.5), rise(9), dash('up', 'right'), climb('right', 58, 10),
    // The last leaves, and the summit.
    run(10.8), jump(14.5), jump(18.5), jump(23), fall(26.5), soar(26.5), dash('up', 'left'), fall(23.5),
    rise(21), dash('up', 'left'), dash('up'), fall(17), run(13),
];

/** Takes every ember unhurt, and goes back to the title. */
export const win = [
    ...start(), ...glade, nextLevel(), ...marsh, nextLevel(), ...heights, nextLevel(),
    hold(90), hold(1, 'leave'), hold(10),
];

/** Starts in the heights, wakes the gloom, and waits for it. */
export const gloom = [hold(10), ...foothills(), run(12), hold(600)];

/** Pauses with a key down, falls in the first pool until no heart is left, and tries again. */
export const lose = [
    ...start(), hold(1, 'pause'), hold(30, 'right'), hold(1, 'pause'),
    ...[1, 2, 3, 4].flatMap(() => [run(13.5), jump(17), jump(20), run(25.5), sink(26.5, 1.3), hold(60)]),
    hold(30), hold(1, 'retry'), hold(30),
];
