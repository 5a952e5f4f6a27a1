// Turns the step's contacts into events. C++ passes on only those that someone may be listening for.
import { dispatch, listen } from '../events.mjs';
import { Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { LISTENERS, PARTS } from '../symbols.mjs';
import { ContactPoint, ContactResult, SingleContactResult } from './api.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { EventHandler } from '../events.mjs' */

// The bits of `Interest`, in contact_feed.hpp.
const CHANGES = 1, STAYS = 2;
const EVENTS = ['collisionstart', 'contact', 'collisionend', 'triggerenter', 'triggerleave'];

/** @typedef {'solid' | 'volume' | 'visitor'} Role What an entity is to one that it touches. */
/** @typedef {{ other: Entity, role: Role }} Touch */

/** What each listening entity has been told that it touches, by handle. @type {Map<Entity, Map<number, Touch>>} */
const touching = new Map();

// A new listener hears of what its entity touches already, so for one step it is shown every contact.
/** @type {Set<Entity>} */
let newcomers = new Set();
/** @type {Set<Entity>} */
let doubtful = new Set();

/** @param {Entity} entity @param {string} event */
function hears(entity, event) {
    const parts = entity[PARTS];
    return parts?.collision?.[LISTENERS]?.has(event) || parts?.rigidbody?.[LISTENERS]?.has(event);
}

/** @param {Entity} entity */
function review(entity) {
    const listens = EVENTS.some((event) => hears(entity, event));
    natives.watchContacts(entity, (listens ? CHANGES : 0) | (hears(entity, 'contact') ? STAYS : 0));
    if (!listens) touching.delete(entity);
}

/** Forgets what an entity touches, when it loses a component. @param {Entity} entity */
export function forgetContacts(entity) {
    if (!touching.has(entity)) return;
    touching.set(entity, new Map());
    newcomers.add(entity);
    if (!EVENTS.some((event) => hears(entity, event))) review(entity);
}

export function reviewListeners() {
    if (newcomers.size + doubtful.size === 0) return;
    for (const entity of doubtful) {
        if (!newcomers.has(entity)) review(entity);
    }
    doubtful = newcomers;
    newcomers = new Set();
    for (const entity of doubtful) {
        if (touching.has(entity)) natives.watchContacts(entity, CHANGES | STAYS);
    }
}

/**
 * Gives a class an `on` and a `once` that first show `notice` the handler and the event's name.
 * @param {Function} type @param {(handler: any, name: string) => void} notice
 */
export function noticeListeners(type, notice) {
    for (const method of ['on', 'once']) {
        Object.defineProperty(type.prototype, method, {
            configurable: true,
            writable: true,
            /** @this {EventHandler} @param {string} name @param {Function} callback */
            value(name, callback, /** @type {unknown} */ scope = this) {
                notice(this, name);
                return listen(this, name, callback, scope, method === 'once');
            },
        });
    }
}

/** @param {{ entity: Entity }} component @param {string} name */
export function noticeContactListener({ entity }, name) {
    if (!EVENTS.includes(name) || !natives.isAlive(entity)) return;
    natives.adopt(entity);
    if (!touching.has(entity)) touching.set(entity, new Map());
    newcomers.add(entity);
    natives.watchContacts(entity, CHANGES | STAYS);
}

/** @param {Entity} entity @param {string} kind @param {string} event @param {unknown} argument */
function tell(entity, kind, event, argument) {
    const component = entity[PARTS]?.[kind];
    if (component?.[LISTENERS]) dispatch(component, event, argument);
}

/**
 * Returns whether it is news.
 * @param {Entity} entity @param {Entity} other @param {number} key @param {Role} role @param {boolean} entered
 */
function remember(entity, other, key, role, entered) {
    const touches = touching.get(entity);
    if (!touches) return false;
    const news = entered || touches.get(key)?.role !== role;
    if (news) touches.set(key, { other, role });
    else if (!hears(entity, 'contact')) doubtful.add(entity);
    return news;
}

// Where each part is in the numbers of a contact. Each side has a point, the same in its own space, and a normal.
const SIDE_A = 0, SIDE_B = 9, POINT = 0, LOCAL = 3, NORMAL = 6, IMPULSE = 18;

/** @param {number[]} numbers @param {number} at */
const vectorAt = (numbers, at) => new Vec3(numbers[at], numbers[at + 1], numbers[at + 2]);

/** @param {Entity} entity @param {Entity} other @param {number[]} numbers @param {number} own @param {boolean} news */
function tellSolid(entity, other, numbers, own, news) {
    const far = SIDE_A + SIDE_B - own;
    const result = {
        __proto__: ContactResult.prototype,
        other,
        contacts: [{
            __proto__: ContactPoint.prototype,
            localPoint: vectorAt(numbers, own + LOCAL),
            localPointOther: vectorAt(numbers, far + LOCAL),
            point: vectorAt(numbers, own + POINT),
            pointOther: vectorAt(numbers, far + POINT),
            normal: vectorAt(numbers, own + NORMAL),
            impulse: numbers[IMPULSE],
        }],
    };
    tell(entity, 'collision', 'contact', result);
    if (news) tell(entity, 'collision', 'collisionstart', result);
    tell(entity, 'rigidbody', 'contact', result);
    if (news) tell(entity, 'rigidbody', 'collisionstart', result);
}

/**
 * @param {EventHandler} system @param {Entity} a @param {Entity} b @param {number} keyA @param {number} keyB
 * @param {boolean} entered @param {number[]} numbers
 */
export function collide(system, a, b, keyA, keyB, entered, numbers) {
    const newToA = remember(a, b, keyB, 'solid', entered), newToB = remember(b, a, keyA, 'solid', entered);
    if (system.hasEvent('contact')) {
        dispatch(system, 'contact', {
            __proto__: SingleContactResult.prototype,
            a,
            b,
            localPointA: vectorAt(numbers, SIDE_A + LOCAL),
            localPointB: vectorAt(numbers, SIDE_B + LOCAL),
            pointA: vectorAt(numbers, SIDE_A + POINT),
            pointB: vectorAt(numbers, SIDE_B + POINT),
            normal: vectorAt(numbers, SIDE_A + NORMAL),
            impulse: numbers[IMPULSE],
        });
    }
    if (hears(a, 'contact') || (newToA && hears(a, 'collisionstart'))) tellSolid(a, b, numbers, SIDE_A, newToA);
    if (hears(b, 'contact') || (newToB && hears(b, 'collisionstart'))) tellSolid(b, a, numbers, SIDE_B, newToB);
}

/**
 * @param {Entity} volume @param {Entity} visitor @param {number} volumeKey @param {number} visitorKey
 * @param {boolean} entered
 */
export function overlap(volume, visitor, volumeKey, visitorKey, entered) {
    const newToVolume = remember(volume, visitor, visitorKey, 'volume', entered);
    const newToVisitor = remember(visitor, volume, volumeKey, 'visitor', entered);
    if (newToVolume) tell(volume, 'collision', 'triggerenter', visitor);
    if (newToVolume) tell(volume, 'rigidbody', 'triggerenter', visitor);
    if (newToVisitor) tell(visitor, 'rigidbody', 'triggerenter', volume);
}

/** @param {Entity} entity @param {number} key */
function leave(entity, key) {
    const touches = touching.get(entity), touch = touches?.get(key);
    if (!touches || !touch) return;
    touches.delete(key);
    const event = touch.role === 'solid' ? 'collisionend' : 'triggerleave';
    tell(entity, 'rigidbody', event, touch.other);
    if (touch.role !== 'visitor') tell(entity, 'collision', event, touch.other);
}

/** One that is destroyed is null. @param {any} a @param {any} b @param {number} keyA @param {number} keyB */
export function part(a, b, keyA, keyB) {
    const visitorFirst = touching.get(a)?.get(keyB)?.role === 'visitor';
    if (!visitorFirst) leave(a, keyB);
    leave(b, keyA);
    if (visitorFirst) leave(a, keyB);
}
