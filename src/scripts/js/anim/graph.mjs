// A state graph as plain data, which a saved game can hold, and the choice of its next transition.
import { natives } from '../natives.mjs';

/**
 * @typedef {{ name: string, speed: number, loop: boolean, file?: string, clip?: string, duration?: number }} State
 * @typedef {{ parameterName: string, predicate: string, value: any }} Condition
 * @typedef {object} Transition
 * @property {string} from
 * @property {string} to
 * @property {number} time Of the cross-fade, in seconds.
 * @property {number} priority
 * @property {Condition[]} conditions
 * @property {number | null} exitTime In lengths of the clip, like `transitionOffset`.
 * @property {number | null} transitionOffset
 * @property {string} interruptionSource
 * @typedef {Record<string, { type: string, value: any }>} Parameters
 * @typedef {{ layer: string, states: State[], transitions: Transition[], parameters: Parameters }} Graph
 */

export const START = 'START', END = 'END', ANY = 'ANY';

/** @type {Record<string, (a: any, b: any) => boolean>} */
const PREDICATES = {
    GREATER_THAN: (a, b) => a > b,
    LESS_THAN: (a, b) => a < b,
    GREATER_THAN_EQUAL_TO: (a, b) => a >= b,
    LESS_THAN_EQUAL_TO: (a, b) => a <= b,
    EQUAL_TO: (a, b) => a === b,
    NOT_EQUAL_TO: (a, b) => a !== b,
};

/** @param {string} what @param {unknown} name @param {string[]} known */
export function requireName(what, name, known) {
    if (known.includes(/** @type {string} */ (name))) return;
    throw new Error(`there is no ${what} '${String(name)}'; ${natives.suggest(String(name), known)}`);
}

/** @returns {Graph} */
export const emptyGraph = () => ({ layer: 'Base', states: [], transitions: [], parameters: {} });

/** @param {any} given @returns {Transition} */
export function toTransition(given) {
    const { from, to, time = 0, priority = 0, exitTime = null, transitionOffset = null } = given;
    const conditions = Array.from(given.conditions ?? [], (condition) => ({ ...condition }));
    const interruptionSource = given.interruptionSource ?? 'NONE';
    return { from, to, time, priority, conditions, exitTime, transitionOffset, interruptionSource };
}

/** Checks and copies what a script gives to `loadStateGraph`. @param {any} data @returns {Graph} */
export function readGraph(data) {
    if (!Array.isArray(data?.layers?.[0]?.states)) {
        throw new TypeError('a state graph is { layers: [{ name, states, transitions }], parameters }');
    }
    if (data.layers.length > 1) natives.lacks('anim layers other than the base layer');
    const [{ name: layer = 'Base', states: all, transitions = [] }] = data.layers;
    /** @type {Graph} */
    const graph = { ...emptyGraph(), layer };
    for (const { name, speed = 1, loop = true, blendTree } of all) {
        if (blendTree) natives.lacks('anim blend trees');
        if (![START, END, ANY].includes(name)) graph.states.push({ name, speed, loop });
    }
    for (const [key, { name = key, type, value }] of Object.entries(data.parameters ?? {})) {
        graph.parameters[name] = { type, value };
    }
    graph.transitions = Array.from(transitions, toTransition).sort((a, b) => a.priority - b.priority);
    const names = [START, END, ANY, ...graph.states.map(({ name }) => name)];
    for (const { from, to, conditions } of graph.transitions) {
        for (const name of [from, to]) requireName('anim state', name, names);
        for (const { parameterName, predicate } of conditions) {
            requireName('anim parameter', parameterName, Object.keys(graph.parameters));
            requireName('predicate', predicate, Object.keys(PREDICATES));
        }
    }
    return graph;
}

/** @param {number} exitTime @param {number} before @param {number} now @param {boolean} loop */
function passed(exitTime, before, now, loop) {
    if (loop && exitTime < 1) return Math.floor(now - exitTime) > Math.floor(before - exitTime);
    return now === before ? now === exitTime : before < exitTime && exitTime <= now;
}

/**
 * The first transition from these states that may be taken. Its triggers are used up.
 * @param {Graph} graph @param {string[]} sources
 * @param {{ name: string, loop: boolean, before: number, now: number }} active With its progress over the last tick.
 */
export function takeTransition({ transitions, parameters }, sources, { name, loop, before, now }) {
    /** @param {Condition} condition */
    const holds = ({ parameterName: key, predicate, value }) => PREDICATES[predicate](parameters[key].value, value);
    /** @param {Transition} transition */
    const isOpen = ({ to, exitTime, conditions }) => to !== name && conditions.every(holds) &&
        (!exitTime || name === START || passed(exitTime, before, now, loop));
    for (const source of sources) {
        const taken = transitions.find((transition) => transition.from === source && isOpen(transition));
        if (!taken) continue;
        for (const { parameterName } of taken.conditions) {
            if (parameters[parameterName].type === 'TRIGGER') parameters[parameterName].value = false;
        }
        return taken;
    }
    return undefined;
}
