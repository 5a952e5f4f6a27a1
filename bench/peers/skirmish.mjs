// The rule of games/skirmish in plain JavaScript. Prints the time for each pair of units, in ns.
// Usage: node skirmish.mjs UNITS TICKS
import { measure, timeMs } from './common.mjs';

/** @typedef {Record<'team' | 'kind' | 'x' | 'y' | 'health' | 'cooldown' | 'kills', number>} Unit */

const SIGHT = 60;

/** @param {number} kind */
const reach = (kind) => (kind === 0 ? 2 : kind === 1 ? 12 : 5);

/**
 * @param {number} attacker
 * @param {number} defender
 */
const damage = (attacker, defender) => ((attacker + 1) % 3 === defender ? 9 : attacker === defender ? 5 : 3);

/**
 * @param {number} kind
 * @param {Unit} enemy
 * @param {number} squared
 */
function appeal(kind, enemy, squared) {
    let score = SIGHT * SIGHT - squared;
    if (enemy.health <= damage(kind, enemy.kind)) score += 900;
    else if (enemy.health < 50) score += 300;
    if (enemy.cooldown === 0 && squared < reach(enemy.kind) * reach(enemy.kind)) score *= 1.5;
    return score;
}

/**
 * @param {number} count
 * @returns {Unit[]}
 */
function muster(count) {
    let state = 1;
    const next = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) >>> 16;
    return Array.from({ length: count }, () => ({
        team: next() % 2, kind: next() % 3, x: (next() % 2000) / 10, y: (next() % 2000) / 10,
        health: 100, cooldown: 0, kills: 0,
    }));
}

/** @param {Unit[]} units */
function fight(units) {
    for (let i = 0; i < units.length; i++) {
        const unit = units[i];
        if (unit.cooldown > 0) unit.cooldown--;
        let target = unit, best = 0;
        for (let j = 0; j < units.length; j++) {
            const other = units[j];
            if (other.team === unit.team) continue;
            const dx = other.x - unit.x, dy = other.y - unit.y, squared = dx * dx + dy * dy;
            if (squared >= SIGHT * SIGHT) continue;
            const score = appeal(unit.kind, other, squared);
            if (score > best) {
                best = score;
                target = other;
            }
        }
        if (target === unit) continue;

        const dx = target.x - unit.x, dy = target.y - unit.y, distance = Math.sqrt(dx * dx + dy * dy);
        if (distance > reach(unit.kind)) {
            const step = Math.min(0.5, distance) / distance;
            unit.x += dx * step;
            unit.y += dy * step;
        } else if (unit.cooldown === 0) {
            unit.cooldown = 4 + unit.kind;
            target.health -= damage(unit.kind, target.kind);
            if (target.health > 0) continue;
            unit.kills++;
            target.health = 100;
            target.x = 200 - target.x;
        }
    }
}

const [count, ticks] = process.argv.slice(2).map(Number);
let units = muster(count);
const times = measure(() => {
    units = muster(count);
    return timeMs(() => {
        for (let tick = 0; tick < ticks; tick++) fight(units);
    }) * 1e6 / ticks / count / count;
});
const check = units.reduce((sum, unit) => sum + (unit.x + unit.health + 1000 * unit.kills), 0);
console.log(JSON.stringify({ ...times, check }));
