import './events.mjs';
import { natives } from './natives.mjs';
import { waitForEvent, waitForTime } from './waits.mjs';

/** @import { App } from './app.mjs' */
/** @import { Entity } from './entity.mjs' */
/** @import { EventHandler } from './events.mjs' */
/** @typedef {{ app: App, entity: Entity, enabled?: boolean, attributes?: Record<string, any> }} ScriptArgs */

/** The base of every script class. It may define `initialize`, `postInitialize`, `update` and `postUpdate`. */
export class Script extends natives.ScriptBase {
    static EVENT_ENABLE = 'enable';
    static EVENT_DISABLE = 'disable';
    static EVENT_STATE = 'state';
    static EVENT_DESTROY = 'destroy';
    static EVENT_ATTR = 'attr';
    static EVENT_ERROR = 'error';

    /** The name that it goes by, once it has been registered or created. @type {string | null} */
    static __name = null;

    static get scriptName() {
        return this.__name;
    }

    static set scriptName(name) {
        this.__name = name;
    }

    /** @param {ScriptArgs} args */
    constructor(args) {
        super();
        if (!args) throw new TypeError("a script's constructor must pass its argument on, as in super(args)");
        this.app = args.app;
        this.entity = args.entity;
        if (args.enabled === false) this.enabled = false;
    }

    /** Resumes before `update`, this many ticks from now. */
    waitTicks(count = 1) {
        return waitForTime(this, count, 1);
    }

    /** Resumes before `update`, on the first tick by which this much game time has passed. @param {number} seconds */
    waitSeconds(seconds) {
        return waitForTime(this, seconds, natives.ticksPerSecond());
    }

    /** Resumes with the event's first argument. @param {EventHandler} handler @param {string} name */
    waitEvent(handler, name) {
        return waitForEvent(this, handler, name);
    }
}

/** @param {unknown} value @returns {value is typeof Script} */
export function isScriptClass(value) {
    return typeof value === 'function' && value.prototype instanceof Script;
}

/** The name that a class has been given, and has not merely inherited. @param {typeof Script} type */
export function declaredName(type) {
    if (Object.hasOwn(type, '__name') && type.__name) return type.__name;
    return (Object.hasOwn(type, 'scriptName') && type.scriptName) || '';
}

/**
 * The name that a class goes by from now on: `SpinFast` is 'spinFast' unless it says otherwise.
 * @param {typeof Script} type
 */
export function settleName(type) {
    if (Object.hasOwn(type, '__name') && type.__name) return type.__name;
    return type.__name = declaredName(type) || type.name.charAt(0).toLowerCase() + type.name.slice(1);
}
