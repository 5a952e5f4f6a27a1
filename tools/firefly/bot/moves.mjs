// What the bot can do. A move watches the hero, and yields the actions to hold on each tick until it is over.
import { app } from 'rondo';

/** @import { Entity } from 'rondo' */
/** @import { Body2dComponent } from '../../../types/bodies2d.js' */
/** @typedef {Generator<string[], void, void>} Move */
/** @typedef {number | string} Goal A place along the level, or the nearest thing that has this name. */

/** How fast the hero slows down in the air, in tiles a second each second. */
const kBraking = 54;
/** No move takes more ticks than this. */
const kPatience = 600;

export function hero() {
    const entity = /** @type {Entity} */ (app.getEntityFromIndex('hero'));
    const { x, y } = entity.getPosition(), { velocity, touching } = /** @type {Body2dComponent} */ (entity.body2d);
    return { x, y, velocity, touching };
}

/** How far to the right of the hero it is. @param {Goal} goal */
function wayTo(goal) {
    const { x } = hero();
    if (typeof goal === 'number') return goal - x;
    const ways = app.root.find('name', goal).filter(({ enabled }) => enabled).map((one) => one.getPosition().x - x);
    return ways.sort((a, b) => Math.abs(a) - Math.abs(b))[0] ?? 0;
}

/** @param {Goal} goal */
function toward(goal) {
    const { velocity } = hero(), way = wayTo(goal);
    const stopsIn = way * velocity.x > 0 ? velocity.x ** 2 / 2 / kBraking : 0;
    return Math.abs(way) < stopsIn + 0.15 ? [] : [way > 0 ? 'right' : 'left'];
}

/** @param {() => boolean} isOver @param {() => string[]} keys @returns {Move} */
export function* until(isOver, keys = () => []) {
    for (let tick = 0; !isOver(); tick++) {
        if (tick > kPatience) throw new Error(`The hero is stuck at ${hero().x}, ${hero().y}`);
        yield keys();
    }
}

/** @param {number} ticks @param {string[]} keys @returns {Move} */
export function* hold(ticks, ...keys) {
    for (let tick = 0; tick < ticks; tick++) yield keys;
}

/** Runs or flies until past a place. @param {number} x @returns {Move} */
export function* run(x) {
    const way = Math.sign(x - hero().x);
    yield* until(() => way * (hero().x - x) >= 0, () => [way > 0 ? 'right' : 'left']);
}

/** Walks until within a distance. @param {Goal} goal */
export const near = (goal, distance = 0.3) => until(() => Math.abs(wayTo(goal)) < distance, () => toward(goal));

/** Stands still, perhaps on a raft, until within a distance. @param {Goal} goal @param {number} distance */
export const meet = (goal, distance) => until(() => Math.abs(wayTo(goal)) < distance);

/** Walks off any ledge, and steers until the hero lands or bounces. @param {Goal} goal @returns {Move} */
export function* fall(goal) {
    yield* until(() => !hero().touching.down || Math.abs(wayTo(goal)) < 0.3, () => toward(goal));
    let before = Infinity;
    yield* until(() => {
        const { velocity: { y }, touching } = hero(), bounced = y > Math.max(before, 0) + 8;
        before = y;
        return bounced || (touching.down && y <= 0);
    }, () => toward(goal));
}

/** Steers up to the top of an arc. @param {Goal} goal */
export const soar = (goal) => until(() => hero().velocity.y <= 0, () => toward(goal));

/** Jumps, and is over at the top of the arc. @param {Goal} goal @param {number} ticks @returns {Move} */
export function* rise(goal, ticks = 32) {
    for (let tick = 0; tick < ticks && (tick === 0 || hero().velocity.y > -3); tick++) yield [...toward(goal), 'jump'];
}

/** @param {Goal} goal @param {number} [ticks] For how long the button is held. @returns {Move} */
export function* jump(goal, ticks) {
    yield* rise(goal, ticks);
    yield* fall(goal);
}

/** Steers until the hero has sunk to a height. @param {Goal} goal @param {number} y */
export const sink = (goal, y) => until(() => hero().velocity.y < 0 && hero().y <= y, () => toward(goal));

/** @param {string[]} directions @returns {Move} */
export function* dash(...directions) {
    yield [...directions, 'dash'];
    yield* hold(9, ...directions);
}

/**
 * Kicks from wall to wall until it has kicked from above a height, and then makes for the goal.
 * @param {'left' | 'right'} side The first wall. @param {number} y @param {Goal} goal @returns {Move}
 */
export function* climb(side, y, goal) {
    yield* until(() => hero().touching[side], () => [side, 'jump']);
    yield [side];
    if (hero().y > y) return yield* jump(goal);
    const other = side === 'left' ? 'right' : 'left';
    yield [other, 'jump'];
    yield* climb(other, y, goal);
}
