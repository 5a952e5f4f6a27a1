// A save cannot hold a timer's callback. But `initialize` runs again, and the timers that it sets can take the places
// of the saved ones: the same id, and the same time to ring.
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { replaceTimers, timers } from '../timers.mjs';

/** @import { Chore, Timer } from '../timers.mjs' */
/** @typedef {{ id: number, due: number, entity?: number, script?: string, what: string }} SavedTimer */

/** @param {Timer} timer @returns {SavedTimer} */
function describe({ id, due, owner, period, callback }) {
    const source = Function.prototype.toString.call(callback).replace(/\s+/g, ' ').slice(0, 100).toWellFormed();
    const what = period > 0 ? `every ${period} ticks` : source;
    return { id, due, entity: natives.handleOf(owner?.entity), script: natives.scriptNameOf(owner), what };
}

/** @param {SavedTimer} timer */
const keyOf = ({ entity, script, what }) => `${entity} ${script} ${what}`;

/** @param {any} timer @returns {Chore | undefined} */
const choreOf = (timer) => timer[INNER];

const inOrder = () => timers.queue.toSorted((a, b) => a.id - b.id);

export const writeTimers = () => ({
    lastId: timers.lastId,
    waiting: inOrder().filter((timer) => Number.isFinite(timer.due) && !choreOf(timer)).map(describe),
});

/**
 * A new timer that matches no saved one has rung already, or was cleared. Returns the saved ones that are left over.
 * @param {{ lastId: number, waiting: SavedTimer[] }} saved
 */
export function readTimers({ lastId, waiting }) {
    const byKey = Map.groupBy(waiting, keyOf), chores = inOrder().map(choreOf);
    /** @type {[Timer, SavedTimer][]} */
    const pairs = [];
    for (const timer of inOrder()) {
        const twin = byKey.get(keyOf(describe(timer)))?.shift();
        if (twin) pairs.push([timer, twin]);
        else timer.off();
    }
    replaceTimers(pairs.map(([timer, { id, due }]) => Object.assign(timer, { id: Number(id), due: Number(due) })));
    timers.lastId = Number(lastId);
    for (const chore of chores) chore?.request();
    return [...byKey.values()].flat();
}
