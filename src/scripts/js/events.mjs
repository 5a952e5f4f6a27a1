import { noteOwnerless } from './declarations.mjs';
import { natives } from './natives.mjs';
import { disown, own } from './ownership.mjs';
import { LISTENERS } from './symbols.mjs';

/** @import { Script } from './script.mjs' */

/**
 * The listeners of one event. A `fire` in progress holds on to `handles`, so that is only ever appended to or replaced.
 * Once it is long, `byScope` spares `off` a search.
 * @typedef {{ handles: EventHandle[], live: number, byScope?: Map<unknown, EventHandle[]> }} Channel
 */

const LONG_CHANNEL = 32;

/** Counts removals, so that a `fire` can tell those that came before it from those that it must ignore. */
let removals = 0;

/** One listener, as `on` and `once` return it. */
export class EventHandle {
    /**
     * @param {EventHandler} handler @param {string} name @param {Function} callback @param {unknown} scope
     * @param {boolean} once @param {Script} [actor] The script as which it runs.
     */
    constructor(handler, name, callback, scope, once, actor) {
        this.handler = handler;
        this.name = name;
        this.callback = callback;
        this.scope = scope;
        this._once = once;
        this._actor = actor;
        this._removedAt = Infinity;
    }

    get removed() {
        return this._removedAt !== Infinity;
    }

    off() {
        if (this._removedAt !== Infinity) return;
        this._removedAt = ++removals;
        disown(this._actor, this);
        const channels = /** @type {Map<string, Channel>} */ (this.handler[LISTENERS]);
        const channel = /** @type {Channel} */ (channels.get(this.name));
        if (--channel.live === 0) {
            channels.delete(this.name);
        } else if (channel.live * 2 < channel.handles.length) {
            channel.handles = channel.handles.filter((handle) => handle._removedAt === Infinity);
            channel.byScope = undefined;
        }
    }

    /** Adds another listener to the same handler. @param {string} name @param {Function} callback */
    on(name, callback, /** @type {unknown} */ scope = this) {
        return this.handler.on(name, callback, scope);
    }

    /** @param {string} name @param {Function} callback */
    once(name, callback, /** @type {unknown} */ scope = this) {
        return this.handler.once(name, callback, scope);
    }

    toJSON() {
        return undefined;
    }
}

/** @param {Map<unknown, EventHandle[]>} byScope @param {EventHandle} handle */
function index(byScope, handle) {
    const handles = byScope.get(handle.scope);
    if (handles) handles.push(handle);
    else byScope.set(handle.scope, [handle]);
}

/** The listeners that may have this scope. @param {Channel} channel @param {unknown} scope */
function candidates(channel, scope) {
    if (!scope || channel.handles.length < LONG_CHANNEL) return channel.handles;
    if (!channel.byScope) {
        channel.byScope = new Map();
        for (const handle of channel.handles) index(channel.byScope, handle);
    }
    return channel.byScope.get(scope) ?? [];
}

/**
 * @param {EventHandler} handler @param {string} name @param {Function} callback @param {unknown} scope
 * @param {boolean} once
 */
export function listen(handler, name, callback, scope, once) {
    if (typeof callback !== 'function') {
        throw new TypeError(`the listener for '${String(name)}' must be a function, but it is ${typeof callback}`);
    }
    const adder = natives.running();
    const actor = scope !== handler && scope instanceof natives.ScriptBase ? /** @type {Script} */ (scope) : adder;
    const handle = new EventHandle(handler, name, callback, scope, once, actor);
    // What a script adds on behalf of another object is not its own.
    if (adder !== handler && (scope === handler || scope === adder)) own(adder, handle, scope === adder);
    if (!adder && !actor) noteOwnerless(handle);

    const channels = handler[LISTENERS] ??= new Map();
    const channel = channels.get(name);
    if (!channel) {
        channels.set(name, { handles: [handle], live: 1 });
        return handle;
    }
    channel.handles.push(handle);
    channel.live++;
    if (channel.byScope) index(channel.byScope, handle);
    return handle;
}

/**
 * Calls the listeners that there are now, even if one removes another. Each gets eight arguments, as in PlayCanvas.
 * @type {(handler: EventHandler, name: string, ...args: unknown[]) => void}
 */
export const dispatch = (handler, name, a, b, c, d, e, f, g, h) => {
    const handles = handler[LISTENERS]?.get(name)?.handles;
    if (!handles) return;
    const started = removals;
    for (let i = 0, count = handles.length; i < count; i++) {
        const handle = handles[i];
        if (handle._removedAt <= started) continue;
        if (handle._once) {
            handle.off();
            handle._removedAt = 0; // so that a `fire` around this one does not call it again
        }
        natives.callAs(handle._actor, handle.callback, handle.scope, a, b, c, d, e, f, g, h);
    }
};

/** Removes every listener. @param {EventHandler} handler */
export function silence(handler) {
    for (const { handles } of handler[LISTENERS]?.values() ?? []) {
        for (const handle of handles) handle.off();
    }
}

/** Something that fires named events. */
export class EventHandler {
    /** @param {string} name @param {Function} callback @returns {EventHandle} */
    on(name, callback, /** @type {unknown} */ scope = this) {
        return listen(this, name, callback, scope, false);
    }

    /** @param {string} name @param {Function} callback @returns {EventHandle} */
    once(name, callback, /** @type {unknown} */ scope = this) {
        return listen(this, name, callback, scope, true);
    }

    /**
     * Removes the listeners that match as much as is given.
     * @param {string} [name] @param {Function} [callback] @param {unknown} [scope]
     */
    off(name, callback, scope) {
        if (!name) silence(this);
        const channel = name && this[LISTENERS]?.get(name);
        if (!channel) return this;
        const handles = callback ? candidates(channel, scope) : channel.handles;
        for (let i = 0; i < handles.length; i++) {
            const handle = handles[i];
            if (!callback || (handle.callback === callback && (!scope || handle.scope === scope))) handle.off();
        }
        return this;
    }

    /**
     * Passes up to eight arguments to each listener.
     * @param {string} name @param {any} [a] @param {any} [b] @param {any} [c] @param {any} [d] @param {any} [e]
     * @param {any} [f] @param {any} [g] @param {any} [h]
     */
    fire(name, a, b, c, d, e, f, g, h) {
        dispatch(this, name, a, b, c, d, e, f, g, h);
        return this;
    }

    /** @param {string} name */
    hasEvent(name) {
        return this[LISTENERS]?.has(name) ?? false;
    }
}

for (const base of [natives.EntityBase, natives.ScriptBase, natives.ScriptComponentBase]) {
    Object.setPrototypeOf(base.prototype, EventHandler.prototype);
}
