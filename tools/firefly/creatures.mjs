// Sheets of the hero and the enemies, who all face right.
import { range, TAU } from '../art/shapes.mjs';
import { CREAM, FLAME, GLOOM, INK, MINT, RED, STONE } from './palette.mjs';
import { Picture } from './picture.mjs';

const HEAD = [
    '...rrRRr...',
    '.rrrRRRRrr.',
    '.rrrrrrrrrr',
    'drrrFFFFFFr',
    'drrFfffffff',
    'drrfffeffef',
    'ddrfffeffef',
    '.ddffcffffc',
    '..ddFFFFFF.',
];

/**
 * `feet` are x and y for each, from the middle of the ground. `trail` is how far the feelers and the scarf blow back.
 * @param {{ feet: number[], bob?: number, lean?: number, trail?: number, lift?: number, wing?: number,
 *     blinks?: boolean, spent?: boolean }} pose
 */
function wick({ feet, bob = 0, lean = 0, trail = 0, lift = 0, wing = 0, blinks = false, spent = false }) {
    const x = 14 + lean, y = 10 + bob, hip = 21 + bob;
    const body = new Picture(28, 26)
        .oval(8.5, hip - 1 - lift / 2, 4.2, 3.4, spent ? STONE.slice(0, 3) : FLAME.slice(1))
        .stroke([[13, hip], [13 + feet[0], 24 - feet[1]], [14 + feet[0], 24 - feet[1]]], STONE[2])
        .stroke([[15, hip], [15 + feet[2], 24 - feet[3]], [16 + feet[2], 24 - feet[3]]], STONE[3])
        .oval(14, hip - 1, 3, 2.4, STONE.slice(0, 3))
        .stroke([[12, hip - 3], [6 - wing / 2, hip - 6 - wing]], spent ? STONE[3] : MINT[3], 0.5, 1.6)
        .stamp(x - 5, y, HEAD, {
            d: RED[1], r: RED[2], R: RED[3], F: CREAM[0], f: CREAM[1], c: RED[3], e: blinks ? CREAM[1] : INK,
        });
    if (blinks) body.stamp(x, y + 6, ['ee.ee'], { e: INK });
    const whole = body.outline(INK);
    for (const side of [-1, 2]) {
        const tip = [x + 2 * side - trail, y - 5 - lift / 2 + trail / 3];
        whole.stroke([[x + side, y - 1], [x + side, y - 4], tip], INK)
            .box(tip[0], tip[1] - 1, 2, 2, spent ? STONE[2] : FLAME[2]);
    }
    return whole;
}

/** Standing 0 to 2, running 3 to 8, rising 9 and 10, falling 11 and 12, dashing 13, spent 14 and 15, on a wall 16. */
export const hero = () => Picture.sheet([
    ...[{}, { bob: 1, trail: -1 }, { bob: 1, blinks: true }].map((pose) => wick({ feet: [-1, 0, 0, 0], ...pose })),
    ...range(6).map((step) => {
        const swing = 3 * Math.cos(TAU * step / 6), raised = 2.4 * Math.sin(TAU * step / 6);
        const feet = [swing, Math.max(-raised, 0), -swing - 1, Math.max(raised, 0)];
        return wick({ feet, bob: step % 3 ? -1 : 0, lean: 1, trail: step % 3 ? 3 : 2, wing: step % 3 - 1 });
    }),
    ...[2, -2].map((wing) => wick({ feet: [-2, 0, 1, 2], bob: -1, trail: 3, lift: -2, wing })),
    ...[4, 0].map((wing) => wick({ feet: [-2, 1, 2, 0], bob: -1, lift: 3, wing })),
    wick({ feet: [-5, 1, -4, 0], lean: 3, trail: 6, lift: 2, wing: -1 }),
    ...[3, 0].map((wing) => wick({ feet: [-2, 1, 2, 0], bob: -1, lift: 1, trail: 1, wing, spent: true })),
    wick({ feet: [4, 0, 3, 3], lean: -1, lift: 3, trail: 2, wing: 3 }),
]);

export const beetle = () => Picture.sheet(range(4).map((step) => {
    const bob = step % 2, body = new Picture(24, 16)
        .stroke([[18, 10 + bob], [23, 9 + bob], [20, 4 + bob]], CREAM[1], 1.2, 0.5)
        .oval(17, 10.5 + bob, 3.4, 2.6, GLOOM.slice(0, 3))
        .oval(9.5, 9 + bob, 7.4, 6.4, (x, y) => (y < 13 + bob ? GLOOM[1] : undefined))
        .oval(10, 7.5 + bob, 6.4, 4.6, GLOOM.slice(1))
        .stamp(5, 5 + bob, ['..o......', '.......o.', 'o...o....'], { o: GLOOM[1] })
        .box(17, 9 + bob, 2, 2, FLAME[2])
        .outline(INK);
    for (const leg of range(3))
        body.stroke([[5 + 5 * leg, 13], [5 + 5 * leg + 2 * Math.cos(TAU * (step / 4 + leg / 2)), 15]], INK);
    return body;
}));

export const moth = () => Picture.sheet([5, 1, -3, 1].map((lift) => {
    const picture = new Picture(28, 20);
    for (const side of [-1, 1]) {
        picture.stroke([[13.5, 11], [13.5 + 6 * side, 14 - lift / 3]], GLOOM[2], 1, 2.6)
            .stroke([[13.5, 10], [13.5 + 8 * side, 9 - lift * 0.8]], GLOOM[3], 1.5, 3.8)
            .oval(13.5 + 8.5 * side, 9 - lift * 0.8, 1.8, 1.8, GLOOM[1])
            .stroke([[13.5 + side, 7], [13.5 + 2.5 * side, 3]], CREAM[0]);
    }
    return picture.oval(13.5, 11, 3.2, 4.6, [GLOOM[2], ...CREAM]).stamp(12, 9, ['e..e', 'e..e'], { e: RED[0] })
        .outline(INK);
}));
