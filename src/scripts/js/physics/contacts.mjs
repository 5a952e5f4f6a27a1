// Turns the step's contacts into events. C++ passes on only those that someone may be listening for.
import { dispatch, listen } from '../events.mjs';
import { Quat, Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { PARTS } from '../symbols.mjs';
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
    return parts?.collision?.hasEvent(event) || parts?.rigidbody?.hasEvent(event);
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
    if (component) dispatch(component, event, argument);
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

const unturn = new Quat();

/** @param {Entity} entity @param {Vec3} point */
function inSpaceOf(entity, point) {
    const local = point.clone().sub(entity.getPosition());
    return unturn.copy(entity.getRotation()).invert().transformVector(local, local);
}

/** @typedef {{ point: Vec3, local: Vec3, normal: Vec3 }} Side */

/** @param {Entity} entity @param {number[]} numbers @param {number} sign @returns {Side} */
function sideOf(entity, [x, y, z, nx, ny, nz, depth], sign) {
    const normal = new Vec3(nx * sign, ny * sign, nz * sign);
    const point = new Vec3(x, y, z).addScaled(normal, -depth / 2);
    return { point, local: inSpaceOf(entity, point), normal };
}

/**
 * @param {Entity} entity @param {Entity} other @param {Side} own @param {Side} far @param {number} impulse
 * @param {boolean} news
 */
function tellSolid(entity, other, own, far, impulse, news) {
    const contact = Object.assign(new ContactPoint(), {
        localPoint: own.local.clone(), localPointOther: far.local.clone(), point: own.point.clone(),
        pointOther: far.point.clone(), normal: own.normal.clone(), impulse,
    });
    const result = Object.assign(new ContactResult(), { other, contacts: [contact] });
    for (const kind of ['collision', 'rigidbody']) {
        tell(entity, kind, 'contact', result);
        if (news) tell(entity, kind, 'collisionstart', result);
    }
}

/**
 * @param {EventHandler} system @param {Entity} a @param {Entity} b @param {number} keyA @param {number} keyB
 * @param {boolean} entered @param {number[]} numbers The point, the normal towards `a`, the depth and the impulse.
 */
export function collide(system, a, b, keyA, keyB, entered, numbers) {
    const newToA = remember(a, b, keyB, 'solid', entered), newToB = remember(b, a, keyA, 'solid', entered);
    const toA = hears(a, 'contact') || (newToA && hears(a, 'collisionstart'));
    const toB = hears(b, 'contact') || (newToB && hears(b, 'collisionstart'));
    const toAll = system.hasEvent('contact');
    if (!toA && !toB && !toAll) return;
    // Measured now, since a listener may move either.
    const sideA = sideOf(a, numbers, 1), sideB = sideOf(b, numbers, -1), impulse = numbers[7];
    if (toAll) {
        dispatch(system, 'contact', Object.assign(new SingleContactResult(), {
            a, b, impulse, localPointA: sideA.local, localPointB: sideB.local, pointA: sideA.point,
            pointB: sideB.point, normal: sideA.normal,
        }));
    }
    if (toA) tellSolid(a, b, sideA, sideB, impulse, newToA);
    if (toB) tellSolid(b, a, sideB, sideA, impulse, newToB);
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
