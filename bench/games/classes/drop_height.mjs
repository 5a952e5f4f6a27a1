/**
 * A repeatable height from 1 to 10 for each index. bench/peers/fall-soa.cpp has the same formula.
 * @param {number} i
 */
export function dropHeight(i) {
    let h = Math.imul(i + 1, 0x9e3779b1);
    h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
    return 1 + 9 * ((h ^ (h >>> 13)) >>> 8) / 2 ** 24;
}
