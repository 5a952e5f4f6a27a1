// What scripts find without importing it, timers apart.
import { natives } from './natives.mjs';

/** @type {Record<string, any>} */
const globals = globalThis;

/** @param {string} name @param {unknown} value */
const define = (name, value) => Object.defineProperty(globals, name, { value, writable: true, configurable: true });

// devices/page.mjs replaces each of these.
for (const name of ['window', 'document', 'addEventListener', 'removeEventListener', 'requestAnimationFrame',
    'cancelAnimationFrame', 'innerWidth', 'innerHeight', 'devicePixelRatio', 'Event', 'CustomEvent']) {
    Object.defineProperty(globals, name, {
        configurable: true,
        get() {
            delete globals[name];
            natives.load('devices/page.mjs');
            return globals[name];
        },
        set(value) {
            define(name, value);
        },
    });
}

/** Scripts that are not modules find the API at `pc`, and may add to it. @param {object} api */
export function publishApi(api) {
    Object.defineProperty(globals, 'pc', {
        configurable: true,
        get() {
            const lacking = new Proxy({}, {
                get: (base, name) => typeof name === 'string' && natives.isLackingExport(name)
                    ? natives.standIn(name)
                    : Reflect.get(base, name),
            });
            return define('pc', Object.assign(Object.create(lacking), api)).pc;
        },
        set(value) {
            define('pc', value);
        },
    });
}
