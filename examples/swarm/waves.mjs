/**
 * @typedef {object} Wave
 * @property {string} name
 * @property {string} hint
 * @property {number} brood How many motes each hive keeps in the air.
 * @property {number} life Each hive's.
 * @property {number} roam How far a hive wanders.
 * @property {number} anger The share of a brood that goes on a raid.
 * @property {number} raidEvery In seconds, or 0 for never.
 * @property {[x: number, y: number, breed: 'Gnat' | 'Dart' | 'Beetle'][]} hives
 * @property {boolean} [hasQueen]
 */

/** @type {Wave[]} */
export const WAVES = [
    {
        name: 'First light', hint: 'Lay your tether across a hive, and keep moving',
        brood: 2400, life: 200, roam: 2, anger: 0, raidEvery: 0,
        hives: [[-24, 7, 'Gnat'], [24, -7, 'Gnat']],
    },
    {
        name: 'Darts', hint: 'They are faster than you. Turn and burn them, or dash',
        brood: 4000, life: 240, roam: 5, anger: 0.12, raidEvery: 10,
        hives: [[-27, -10, 'Dart'], [0, 14, 'Gnat'], [27, -10, 'Dart']],
    },
    {
        name: 'Beetles', hint: 'They are slow to burn, and sting hard. A nova clears them',
        brood: 5000, life: 320, roam: 5, anger: 0.18, raidEvery: 8,
        hives: [[-26, 12, 'Beetle'], [26, 12, 'Gnat'], [-26, -12, 'Gnat'], [26, -12, 'Beetle']],
    },
    {
        name: 'Everywhere', hint: 'Your shield mends while nothing stings you',
        brood: 5600, life: 300, roam: 6, anger: 0.28, raidEvery: 5,
        hives: [[-33, 0, 'Dart'], [33, 0, 'Dart'], [-14, 15, 'Beetle'], [14, 15, 'Gnat'], [-14, -15, 'Gnat'],
            [14, -15, 'Beetle']],
    },
    {
        name: 'The queen', hint: 'She cannot be hurt while her hives live',
        brood: 7500, life: 340, roam: 6, anger: 0.28, raidEvery: 5, hasQueen: true,
        hives: [[-31, 14, 'Dart'], [31, 14, 'Beetle'], [-31, -14, 'Beetle'], [31, -14, 'Dart']],
    },
];

/** The queen's `Hive` component. */
export const QUEEN = { breed: 'Dart', brood: 20000, life: 1400, radius: 3.8, range: 15, isWarded: true };
