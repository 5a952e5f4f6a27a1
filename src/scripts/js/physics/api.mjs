// The names of physics that the module 'rondo' exports. All the rest is loaded when a game first uses it.
import { Component } from '../appearance/component.mjs';
import { partsOf, registerComponentKind } from '../component_kinds.mjs';
import { EventHandler } from '../events.mjs';
import { need } from '../late.mjs';
import { natives } from '../natives.mjs';
import { PARTS } from '../symbols.mjs';

// The objects that scripts get are of subclasses.
export class CollisionComponent extends Component {}
export class RigidBodyComponent extends Component {}
export class CollisionComponentSystem {}
export class RigidBodyComponentSystem extends EventHandler {
    static EVENT_CONTACT = 'contact';
}
export class ContactPoint {}
export class ContactResult {}
export class RaycastResult {}
export class SingleContactResult {}

for (const event of ['collisionstart', 'contact', 'collisionend', 'triggerenter', 'triggerleave']) {
    const name = `EVENT_${event.toUpperCase()}`;
    for (const type of [CollisionComponent, RigidBodyComponent]) Object.assign(type, { [name]: event });
}

/** @type {Record<string, object | undefined>} */
const configs = {};

/** How PlayCanvas programs load their physics, which here is built in. */
export const WasmModule = {
    /** @param {string} name @param {object} [config] */
    setConfig: (name, config) => void (configs[name] = config),
    /** @param {string} name */
    getConfig: (name) => configs[name],
    /** @param {string} name @param {(instance: object) => void} callback */
    getInstance: (name, callback) => name === 'Ammo' ? void callback({}) : natives.lacks(`${name} module`),
};

/** Filled in by physics/index.mjs. @type {Record<string, any>} */
export const physics = {};

export function loadPhysics() {
    if (!physics.systems) natives.load('physics/index.mjs');
    return physics;
}

// A part is null once it has been removed, and undefined until a script looks at it.
for (const name of ['collision', 'rigidbody', 'character']) {
    registerComponentKind(name, {
        get(entity) {
            const part = entity[PARTS]?.[name];
            if (part !== undefined) return part ?? undefined;
            return natives.hasPhysical(entity, name) ? loadPhysics()[name].find(entity) : undefined;
        },
        add: (entity, options) => loadPhysics()[name].add(entity, options),
        remove: (entity, component, ending) => physics[name].remove(entity, component, ending),
        clone: (_source, copy, component) => physics[name].clone?.(copy, component),
    });
}

for (const name of ['body2d', 'collider2d']) {
    const isBody = name === 'body2d', load = () => need('physics/bodies2d.mjs');
    registerComponentKind(name, {
        get: (entity) => natives.has2d(entity, isBody) ? load().find(entity, name) : undefined,
        add: (entity, options) => load().add(entity, name, options),
        remove(entity, component, ending) {
            if (!ending) natives.remove2d(entity, isBody);
            component.off();
            partsOf(entity)[name] = undefined;
        },
    });
}
