// `entity.rigidbody`: PlayCanvas's properties and units, on the entity's body.
import { partsOf } from '../component_kinds.mjs';
import {
    BODYGROUP_DYNAMIC, BODYGROUP_KINEMATIC, BODYGROUP_STATIC, BODYMASK_ALL, BODYMASK_NOT_STATIC,
} from '../constants.mjs';
import { Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER, PARTS } from '../symbols.mjs';
import * as api from './api.mjs';
import { prepareToMove, refreshShape, settleCompound } from './collision.mjs';
import { forgetContacts, noticeContactListener, noticeListeners } from './contacts.mjs';
import {
    between, bits, checkOptions, copyValues, defineFields, oneOf, refuse, requirePhysics, rotation, vector,
} from './values.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { Check } from './values.mjs' */
/** @typedef {Record<string, any>} Values */

/** In the order of `physics::BodyType`. */
const TYPES = ['static', 'kinematic', 'dynamic'];
/** The order of `Push`, in bindings_physics.cpp. */
const FORCE = 0, TORQUE = 1, IMPULSE = 2, TORQUE_IMPULSE = 3;

/** @type {Record<string, Values>} */
const FILTERS = {
    static: { group: BODYGROUP_STATIC, mask: BODYMASK_NOT_STATIC },
    kinematic: { group: BODYGROUP_KINEMATIC, mask: BODYMASK_ALL },
    dynamic: { group: BODYGROUP_DYNAMIC, mask: BODYMASK_ALL },
};

const amount = between(0, 1000);

/** @type {Record<string, Check>} */
const FIELDS = {
    type: oneOf(TYPES),
    enabled: Boolean,
    mass: between(0, 1e12),
    friction: amount,
    rollingFriction: amount,
    restitution: amount,
    linearDamping: amount,
    angularDamping: amount,
    linearFactor: vector,
    angularFactor: vector,
    gravityScale: between(-1000, 1000),
    continuous: Boolean,
    group: bits,
    mask: bits,
};

const defaults = () => ({
    type: 'static', enabled: true, mass: 1, friction: 0.5, rollingFriction: 0, restitution: 0, linearDamping: 0,
    angularDamping: 0, linearFactor: new Vec3(1, 1, 1), angularFactor: new Vec3(1, 1, 1), gravityScale: 1,
    continuous: false,
});

// PlayCanvas's damping is the share of speed that is lost in a second. A step of the engine's takes off `rate * dt`.
/** @param {number} share */
const toRate = (share) => (1 - Math.max(1 - share, 0) ** (1 / natives.ticksPerSecond())) * natives.ticksPerSecond();
/** @param {number} rate */
const toShare = (rate) => 1 - Math.max(1 - rate / natives.ticksPerSecond(), 0) ** natives.ticksPerSecond();
/** @param {Vec3} factor */
const toLocks = ({ x, y, z }) => (x === 0 ? 1 : 0) | (y === 0 ? 2 : 0) | (z === 0 ? 4 : 0);
/** @param {number} locks */
const toFactor = (locks) => new Vec3(locks & 1 ? 0 : 1, locks & 2 ? 0 : 1, locks & 4 ? 0 : 1);
/** @param {number} value */
const same = (value) => value;
/** @param {number} value */
const lowBits = (value) => value & 0xffff;

/**
 * The numbers of `natives.body`, in order: the property of each, how to make the number, and how to read it.
 * @type {[string, (value: any) => number | undefined, (number: number) => unknown][]}
 */
const SETTINGS = [
    ['type', (type) => TYPES.indexOf(type), (index) => TYPES[index]],
    ['mass', (mass) => mass || undefined, same], // only a body that is not dynamic can have none
    ['friction', same, same],
    ['restitution', (restitution) => Math.min(restitution, 1), same],
    ['linearDamping', toRate, toShare],
    ['angularDamping', toRate, toShare],
    ['linearFactor', toLocks, toFactor],
    ['angularFactor', toLocks, toFactor],
    ['gravityScale', same, same],
    ['continuous', Number, Boolean],
    ['group', lowBits, same],
    ['mask', lowBits, same],
];

/** @param {Entity} entity @param {Values} values @param {Values} changes @param {boolean} fresh */
function write(entity, values, changes, fresh) {
    const { type = values.type, mass = values.mass } = changes;
    if (type === 'dynamic' && mass < 1e-6) refuse('rigidbody.mass', entity, 'above 0 for a dynamic body', mass);
    if (changes.type === 'dynamic') prepareToMove(entity);
    const numbers = SETTINGS.map(([name, make]) => name in changes ? make(changes[name]) : undefined);
    natives.setBody(entity, fresh, ...numbers);
}

/** @param {Entity} entity */
function stop(entity) {
    natives.setVelocity(entity, false, 0, 0, 0);
    natives.setVelocity(entity, true, 0, 0, 0);
}

/** @param {RigidBodyComponent} body */
const isAttached = (body) => body.entity[PARTS]?.rigidbody === body;

/** @param {RigidBodyComponent} body */
const isDynamic = (body) => body[INNER].values.type === 'dynamic' && isAttached(body);

/** @param {RigidBodyComponent} body @param {boolean} angular @returns {Vec3} */
function getVelocity(body, angular) {
    const velocity = body[INNER][angular ? 'spin' : 'velocity'] ??= new Vec3();
    if (isAttached(body)) natives.getVelocity(body.entity, angular, velocity);
    return velocity;
}

/** @param {RigidBodyComponent} body @param {boolean} angular @param {string} what @param {any} value */
function setVelocity(body, angular, what, value) {
    const { x, y, z } = Number.isFinite(value?.x + value?.y + value?.z) ? value : vector(value, what, body.entity);
    if (isDynamic(body)) natives.setVelocity(body.entity, angular, x, y, z);
}

/**
 * Reads a Vec3, or three numbers.
 * @param {Vec3} into @param {string} what @param {Entity} entity @param {any} x @param {any} y @param {any} z
 */
function read(into, what, entity, x, y, z) {
    if (typeof x === 'object' && x) into.set(x.x, x.y, x.z);
    else into.set(x, y, z);
    if (!Number.isFinite(into.x + into.y + into.z)) vector(into, what, entity);
    return into;
}

const push = new Vec3(), lever = new Vec3();

/** @param {RigidBodyComponent} body @param {number} kind @param {Vec3} amount It is changed. */
function apply(body, kind, amount) {
    if (!isDynamic(body)) return;
    const { entity } = body, { values } = body[INNER];
    settleCompound(entity[PARTS]?.collision);
    amount.mul(kind === FORCE || kind === IMPULSE ? values.linearFactor : values.angularFactor);
    natives.push(entity, kind, amount.x, amount.y, amount.z);
}

/**
 * A force or an impulse, and the turn that it gives off centre.
 * @param {RigidBodyComponent} body @param {number} kind @param {string} what @param {any[]} args
 */
function applyAt(body, kind, what, args) {
    read(push, what, body.entity, args[0], args[1], args[2]);
    const offset = args[typeof args[0] === 'object' ? 1 : 3];
    if (offset !== undefined) read(lever, `${what} offset`, body.entity, offset, args[4], args[5]);
    apply(body, kind, push);
    if (offset !== undefined) apply(body, kind === FORCE ? TORQUE : TORQUE_IMPULSE, lever.cross(lever, push));
}

class RigidBodyComponent extends api.RigidBodyComponent {
    get system() {
        return api.physics.systems.rigidbody;
    }

    get linearVelocity() {
        return getVelocity(this, false);
    }

    set linearVelocity(velocity) {
        setVelocity(this, false, 'rigidbody.linearVelocity', velocity);
    }

    get angularVelocity() {
        return getVelocity(this, true);
    }

    set angularVelocity(velocity) {
        setVelocity(this, true, 'rigidbody.angularVelocity', velocity);
    }

    /** @param {any[]} args */
    applyForce(...args) {
        applyAt(this, FORCE, 'rigidbody.applyForce: force', args);
    }

    /** @param {any[]} args */
    applyImpulse(...args) {
        applyAt(this, IMPULSE, 'rigidbody.applyImpulse: impulse', args);
    }

    /** @param {number | Vec3} x @param {number} [y] @param {number} [z] */
    applyTorque(x, y, z) {
        apply(this, TORQUE, read(push, 'rigidbody.applyTorque: torque', this.entity, x, y, z));
    }

    /** @param {number | Vec3} x @param {number} [y] @param {number} [z] */
    applyTorqueImpulse(x, y, z) {
        apply(this, TORQUE_IMPULSE, read(push, 'rigidbody.applyTorqueImpulse: impulse', this.entity, x, y, z));
    }

    /** @param {any[]} args */
    teleport(...args) {
        const { entity } = this, whole = typeof args[0] === 'object';
        const { x, y, z } = vector(whole ? args[0] : args, 'rigidbody.teleport: position', entity);
        const angles = whole ? args[1] : args[3] === undefined ? undefined : args.slice(3, 6);
        const turn = angles === undefined ? undefined : rotation(angles, 'rigidbody.teleport: rotation', entity);
        natives.teleport(entity, x, y, z, turn?.x, turn?.y, turn?.z, turn?.w);
    }

    syncEntityToBody() {
        this.teleport(this.entity.getPosition(), this.entity.getRotation());
    }

    activate() {
        if (isDynamic(this)) natives.wake(this.entity);
    }

    isActive() {
        return isAttached(this) && natives.isAwake(this.entity);
    }

    isStatic() {
        return this[INNER].values.type === 'static';
    }

    isKinematic() {
        return this[INNER].values.type === 'kinematic';
    }

    isStaticOrKinematic() {
        return this[INNER].values.type !== 'dynamic';
    }
}

/** @param {RigidBodyComponent} body @param {string} name @param {unknown} value */
function change(body, name, value) {
    const { entity } = body, { values, scripted } = body[INNER];
    if (values[name] === value) return;
    // A body from the game file keeps the file's category and mask.
    const changes = { [name]: value, ...(name === 'type' && scripted && FILTERS[String(value)]) };
    if (isAttached(body)) write(entity, values, changes, false);
    Object.assign(values, changes);
    if (!isAttached(body)) return;
    if (name === 'type' && value !== 'static') stop(entity);
    if (name === 'enabled' || (name === 'type' && entity[PARTS]?.collision?.type === 'mesh')) refreshShape(entity);
}

defineFields('rigidbody', RigidBodyComponent, FIELDS, (body) => body[INNER].values, change);
noticeListeners(RigidBodyComponent, noticeContactListener);

/** @param {Entity} entity @param {Values} values @param {boolean} scripted Whether a script added it. */
const create = (entity, values, scripted) =>
    partsOf(entity).rigidbody = new RigidBodyComponent(entity, { values, scripted });

export const rigidbodyKind = {
    /** @param {Entity} entity */
    find(entity) {
        const numbers = natives.body(entity);
        const given = Object.fromEntries(SETTINGS.map(([name, , take], index) => [name, take(numbers[index])]));
        return create(entity, Object.assign(defaults(), given), false);
    },

    /** @param {Entity} entity @param {Values} options */
    add(entity, options) {
        const given = checkOptions('rigidbody', FIELDS, options, entity);
        const values = Object.assign(defaults(), FILTERS[given.type ?? 'static'], given);
        requirePhysics();
        write(entity, values, values, true);
        const body = create(entity, values, true);
        if (values.type !== 'static') stop(entity);
        forgetContacts(entity);
        refreshShape(entity);
        return body;
    },

    /** @param {Entity} entity @param {RigidBodyComponent} body @param {boolean} [ending] */
    remove(entity, body, ending) {
        body.fire('beforeremove');
        if (!isAttached(body)) return;
        if (!ending) natives.removeBody(entity);
        partsOf(entity).rigidbody = null;
        body.off();
        forgetContacts(entity);
        if (!ending) refreshShape(entity);
    },

    /** @param {Entity} copy @param {RigidBodyComponent} body */
    clone(copy, body) {
        const { values, scripted } = body[INNER];
        create(copy, copyValues(values), scripted);
        if (scripted && values.type !== 'static') stop(copy);
    },
};
