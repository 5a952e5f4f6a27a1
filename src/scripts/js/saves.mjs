// `app.saves`: the player's slots, and whole games in them.
import { dispatch, EventHandler } from './events.mjs';
import { isJson } from './json.mjs';
import { natives } from './natives.mjs';

/** @typedef {{ scope?: 'progress' | 'settings', snapshot?: boolean }} SlotOptions */

const MOST_PER_TICK = 4;
const uses = { tick: -1, count: 0 };

/** @param {string} slot @param {SlotOptions} options @param {string} [json] The data, for a save. */
function request(slot, { scope = 'progress', snapshot = false }, json) {
    if (typeof slot !== 'string' || !/^[\w-]{1,32}$/.test(slot)) {
        throw new TypeError("a slot's name is 1 to 32 letters, digits, '_' or '-'");
    }
    if (scope !== 'progress' && scope !== 'settings') throw new TypeError("a scope is 'progress' or 'settings'");
    if (snapshot && scope === 'settings') throw new TypeError("the scope 'settings' cannot hold a snapshot");
    if (uses.tick !== natives.now()) Object.assign(uses, { tick: natives.now(), count: 0 });
    if (!saves.resuming && ++uses.count > MOST_PER_TICK) {
        throw new RangeError(`classes can save and load at most ${MOST_PER_TICK} times in a tick`);
    }
    natives.requestStorage(scope, slot, Boolean(snapshot), json);
}

/** Fires `load` with `{ scope, slot, data }` for each result, and `resume` once a saved game is back. */
export class Saves extends EventHandler {
    /** Whether scripts are being started only so that a saved game can be put in their place. */
    resuming = false;

    /**
     * Saves once this tick is complete; with `snapshot`, the whole game too.
     * @param {string} slot @param {Record<string, any>} [data] @param {SlotOptions} [options]
     */
    save(slot, data = {}, options = {}) {
        if (typeof data !== 'object' || data === null || Array.isArray(data) || !isJson(data)) {
            throw new TypeError("a slot's data must be an object of plain JSON");
        }
        request(slot, options, JSON.stringify(data));
    }

    /**
     * Asks for a `load` event; with `snapshot`, first for the game that the slot holds to replace this one.
     * @param {string} slot @param {SlotOptions} [options]
     */
    load(slot, options = {}) {
        request(slot, options);
    }
}

export const saves = new Saves();

/** What C++ calls, by name. saving/index.mjs adds to it. @type {Record<string, Function>} */
export const savingSteps = {
    /** @param {string} scope @param {string} slot @param {string} json */
    deliver: (scope, slot, json) => dispatch(saves, 'load', { scope, slot, data: JSON.parse(json || 'null') }),
};

/** A game that is never saved whole does not load the code for it. @param {string} step @param {unknown[]} args */
export function saving(step, ...args) {
    if (!savingSteps[step]) natives.load('saving/index.mjs');
    return savingSteps[step](...args);
}
