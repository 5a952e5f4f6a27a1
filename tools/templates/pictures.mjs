// The 2D template's pictures, at 16 pixels a unit.
import { png } from '../art/png.mjs';
import { TAU, dice, mix, range } from '../art/shapes.mjs';

/** @typedef {(x: number, y: number) => number | undefined} Painter 0xRRGGBB, or nothing where it is clear. */

const kSide = 16;

/** @type {Record<string, number>} */
const kInks = {
    k: 0x33263f, y: 0xffd75e, Y: 0xf2ab3c, o: 0xff7a33, w: 0xfff6dc, p: 0xff7fae,
    l: 0xa6e363, g: 0x62bd4e, G: 0x368a52, b: 0xd9a066, B: 0xa5683f, d: 0x86533a, D: 0x5f3a35,
};

const channels = (/** @type {number} */ rgb) => [16, 8, 0].map((shift) => rgb >> shift & 255);

/** @type {(width: number, height: number, paint: Painter) => Buffer} */
const picture = (width, height, paint) => png(width, height, (x, y) => {
    const rgb = paint(x, y);
    return rgb === undefined ? [0, 0, 0, 0] : [...channels(rgb), 255];
});

/** @type {(frames: Painter[], columns?: number) => Buffer} */
const sheet = (frames, columns = frames.length) =>
    picture(columns * kSide, Math.ceil(frames.length / columns) * kSide, (x, y) =>
        frames[Math.floor(y / kSide) * columns + Math.floor(x / kSide)]?.(x % kSide, y % kSide));

/** Rows of inks, which stand on the bottom of a frame. @type {(...rows: string[]) => Painter} */
const drawn = (...rows) => (x, y) => kInks[rows[y - kSide + rows.length]?.[x]];

/** Two frames of standing, two of running, and one of jumping. */
export function hero() {
    const head = [
        '       oo       ',
        '     kkookk     ',
        '    kyyyyyyk    ',
        '   kywyyyyyyk   ',
        '   kyyyyyykyk   ',
        '  kyyyyyyykyooo ',
        '  kyyyyyypyyoo  ',
    ];
    const wing = [
        ' kkyYYYyyyyyyk  ',
        'kyyyYYYYyyyyyk  ',
        ' kYyyYYyyyyyyk  ',
    ];
    const flap = [
        'kYYYYYyyyyyyyk  ',
        ' kYYYyyyyyyyyk  ',
        ' kYyyyyyyyyyyk  ',
    ];
    const belly = [
        '  kYYyyyyyyYk   ',
        '   kkYYYYYkk    ',
        '     kkkkk      ',
    ];
    return sheet([
        drawn(...head, ...wing, ...belly, '     o   o      ', '     oo  oo     '),
        drawn(...head, ...wing, ...belly, '     oo  oo     '),
        drawn(...head, ...wing, ...belly, '    o     ooo   ', '   oo           '),
        drawn(...head, ...wing, ...belly, '      ooo       '),
        drawn(...head, ...flap, ...belly, '    oo  oo      ', '                '),
    ]);
}

/** It turns in six frames. */
export const coin = () => sheet([5, 4.2, 2.6, 1.3, 2.6, 4.2].map((width) => (x, y) => {
    const across = (x - 7.5) / width, down = (y - 7.5) / 5.5, out = Math.hypot(across, down);
    if (out > 1) return undefined;
    if (out > 0.72) return across + down > 0 ? 0xd9822b : kInks.Y;
    return Math.abs(across + 0.15) < 0.2 ? kInks.w : kInks.y;
}));

/** @param {number} joins Where more ground is: 1 above, 2 right, 4 below and 8 left. @returns {Painter} */
function ground(joins) {
    const [top, right, , left] = [1, 2, 4, 8].map((side) => !(joins & side));
    const pebbles = [[2, 9], [10, 12], [6, 3], [13, 6], [4, 14]];
    return (x, y) => {
        const inset = Math.min(left ? x : kSide, right ? kSide - 1 - x : kSide);
        const turf = top ? 4 + [0, 1, 1, 0, 0, 1, 2, 1][x % 8] + Number(inset < 2) : -2;
        if (top && inset + y < 2) return undefined;
        if (y < turf) return y < 2 ? kInks.l : y === turf - 1 ? kInks.G : kInks.g;
        if (y === turf || inset === 0) return kInks.D;
        return pebbles.some(([a, b]) => y === b && (x === a || x === a + 1)) ? kInks.B : kInks.d;
    };
}

/** Ground for each of the 16 ways that it can join more, then a plank, two kinds of flower and a tuft. */
export const tiles = () => sheet([
    ...range(16).map(ground),
    drawn('bbbbbbbbbbbbbbbB', 'bDbbbbbbbbbbbDbB', 'bbbbBBBbbbbbbbbB', 'BBBBBBBBBBBBBBBB', 'DDDDDDDDDDDDDDDD',
        ...Array(11).fill('')),
    drawn('    p           ', '   pwp          ', '    p      p    ', '    G     pwp   ', '  g G g    p    ',
        '   gGg     G g  ', '    G      Gg   '),
    drawn('         w      ', '        wyw     ', '  w      w      ', ' wyw     G      ', '  w    g G      ',
        '  Gg    gG   g  '),
    drawn('      l         ', '   l  g   l     ', '    g g  g   l  ', '  g gGgGgG  g   '),
], 4);

export const sky = () => png(1, 96, (_, y) =>
    [...mix(channels(0x4fa8ee), channels(0xe4f6f2), y / 95).map(Math.round), 255]);

export function clouds() {
    const roll = dice(3);
    const puffs = [[50, 22], [170, 50], [290, 30]].flatMap(([x, base]) => range(5).map((puff) =>
        ({ x: x + 9 * (puff - 2), base, radius: 13 - 3 * Math.abs(puff - 2) + 3 * roll() })));
    return picture(352, 56, (x, y) => {
        const puff = puffs.find((each) => y < each.base && Math.hypot(x - each.x, y + 2 - each.base) < each.radius);
        return puff && (y > puff.base - 4 ? 0xdcefff : 0xffffff);
    });
}

/** @type {(waves: number[][], edge: number, fill: number) => Buffer} Each wave has a count, a height and a phase. */
const skyline = (waves, edge, fill) => picture(320, 160, (x, y) => {
    const angle = TAU * x / 320;
    const crest = waves.reduce((sum, [count, height, phase]) => sum + height * Math.sin(count * angle + phase), 32);
    return y < crest ? undefined : y < crest + 2 ? edge : fill;
});

export const mountains = () => skyline([[2, 14, 0], [5, 8, 1], [11, 2.5, 2]], 0xbfe0f2, 0x9ccbe6);

export const hills = () => skyline([[1, 8, 2], [3, 9, 0], [7, 2, 4]], 0xa3dcb4, 0x7cc6a8);
