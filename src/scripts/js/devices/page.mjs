// The web page that a standalone program expects: a window, a document and one canvas, which show nothing.
// It is loaded when a script first touches one of them.
import { listen } from '../events.mjs';
import { natives } from '../natives.mjs';
import { INNER, LISTENERS } from '../symbols.mjs';
import { wiring } from './devices.mjs';
import { view } from './view.mjs';
import { Event } from './web_event.mjs';

/** @import { EventHandler } from '../events.mjs' */
/** @import { WebEvent } from './devices.mjs' */
/** @typedef {boolean | { capture?: boolean, once?: boolean }} ListenerOptions */

/** @type {any} */
const window = globalThis;

/** The function that calls an object's `handleEvent`. @type {WeakMap<object, Function>} */
const adapters = new WeakMap();

/** @param {any} listener @returns {Function} */
function callbackOf(listener) {
    if (typeof listener === 'function') return listener;
    if (!adapters.has(listener)) adapters.set(listener, (/** @type {Event} */ event) => listener.handleEvent(event));
    return /** @type {Function} */ (adapters.get(listener));
}

/** @param {string} type @param {ListenerOptions} [options] */
function channelOf(type, options) {
    const captures = typeof options === 'object' ? options?.capture : options;
    return captures ? `capture ${type}` : type;
}

/** @param {EventHandler} target @param {string} channel */
const handlesOf = (target, channel) => target[LISTENERS]?.get(channel)?.handles.filter((each) => !each.removed) ?? [];

/** Captures down the path, then bubbles up it. @param {any[]} path The target first. @param {WebEvent} event */
function propagate(path, event) {
    const progress = () => /** @type {Event} */ (event)[INNER];
    /** @param {EventHandler} target @param {string} channel */
    const visit = (target, channel) => {
        if (progress().stopped) return;
        event.currentTarget = target;
        for (const handle of handlesOf(target, channel)) {
            if (handle.removed || progress().stoppedAtOnce) continue;
            if (handle._once) handle.off();
            natives.callAs(handle._actor, handle.callback, target, event);
        }
    };
    event.target = path[0];
    for (const target of path.toReversed()) visit(target, channelOf(event.type, true));
    for (const target of event.bubbles ? path : [path[0]]) visit(target, event.type);
}

/** A listener ends with the script that added it, like any other. */
const eventTarget = {
    /** @this {any} @param {string} type @param {unknown} listener @param {ListenerOptions} [options] */
    addEventListener(type, listener, options) {
        if (!listener) return;
        const target = this ?? window, channel = channelOf(type, options), callback = callbackOf(listener);
        if (handlesOf(target, channel).some((handle) => handle.callback === callback)) return;
        listen(target, channel, callback, target, typeof options === 'object' && Boolean(options?.once));
    },

    /** @this {any} @param {string} type @param {unknown} listener @param {ListenerOptions} [options] */
    removeEventListener(type, listener, options) {
        const callback = listener && callbackOf(listener);
        handlesOf(this ?? window, channelOf(type, options)).find((handle) => handle.callback === callback)?.off();
    },

    /** @this {any} @param {Event} event */
    dispatchEvent(event) {
        const place = PATH.indexOf(this ?? window);
        propagate(place < 0 ? [this] : PATH.slice(place), event);
        return !event.defaultPrevented;
    },
};

/** It keeps what is put on it. Its size is always that of the view. */
class Element {
    id = '';
    /** @type {Record<string, string>} */
    style = {};
    classList = { add() {}, remove() {}, toggle() {} };

    /** @param {string} tag */
    constructor(tag) {
        this.tagName = tag.toUpperCase();
    }

    getBoundingClientRect() {
        const { width, height } = view;
        return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
    }

    /** @param {unknown} child */
    appendChild(child) {
        return child;
    }

    /** @param {unknown} child */
    removeChild(child) {
        return child;
    }

    requestPointerLock() {
        natives.capturePointer(0, true);
    }

    hasPointerCapture() {
        return false;
    }
}

const ignore = () => {};
for (const name of ['append', 'blur', 'focus', 'releasePointerCapture', 'remove', 'setAttribute',
    'setPointerCapture']) {
    Object.assign(Element.prototype, { [name]: ignore });
}
Object.assign(Element.prototype, eventTarget);

/** @param {object} owner @param {string} widthName @param {string} heightName */
function defineSize(owner, widthName, heightName) {
    Object.defineProperty(owner, widthName, { get: () => view.width, set: ignore, configurable: true });
    Object.defineProperty(owner, heightName, { get: () => view.height, set: ignore, configurable: true });
}
defineSize(Element.prototype, 'width', 'height');
defineSize(Element.prototype, 'clientWidth', 'clientHeight');
defineSize(Element.prototype, 'offsetWidth', 'offsetHeight');
defineSize(window, 'innerWidth', 'innerHeight');

const canvas = new Element('canvas'), body = new Element('body');

const document = {
    ...eventTarget,
    body,
    head: new Element('head'),
    documentElement: new Element('html'),
    title: '',
    hidden: false,
    visibilityState: 'visible',
    readyState: 'complete',
    get pointerLockElement() {
        return wiring.pointerLocked ? canvas : null;
    },
    getElementById: () => canvas,
    querySelector: () => canvas,
    createElement: (/** @type {string} */ tag) => tag.toLowerCase() === 'canvas' ? canvas : new Element(tag),
    exitPointerLock: () => natives.capturePointer(0, false),
};

/** The way of an input event. */
const PATH = [canvas, body, document, window];

class CustomEvent extends Event {
    /** @param {string} type @param {{ bubbles?: boolean, detail?: unknown }} [options] */
    constructor(type, options) {
        super(type, options);
        this.detail = options?.detail ?? null;
    }
}

const globals = {
    ...eventTarget,
    window,
    document,
    Event,
    CustomEvent,
    URL: { createObjectURL: (/** @type {{ url: string }} */ droppedFile) => droppedFile.url, revokeObjectURL: ignore },
    devicePixelRatio: 1,
    focus: ignore,
    requestAnimationFrame: (/** @type {Function} */ callback) => setTimeout(() => callback(performance.now())),
    cancelAnimationFrame: clearTimeout,
};
for (const [name, value] of Object.entries(globals)) {
    // What a script has put there first stays.
    if (Object.getOwnPropertyDescriptor(window, name)?.writable !== undefined) continue;
    Object.defineProperty(window, name, { value, writable: true, configurable: true });
}

wiring.page = (event) => propagate(event.bubbles ? PATH : [window], event);
