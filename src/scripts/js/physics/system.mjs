// `app.systems.rigidbody`: gravity, rays, and the event for every contact.
import { BODYGROUP_DEFAULT, BODYMASK_ALL } from '../constants.mjs';
import { Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import * as api from './api.mjs';
import { settleCompounds, size } from './collision.mjs';
import { noticeListeners } from './contacts.mjs';
import { bits, finite, requirePhysics, vector } from './values.mjs';

/** @import { Entity } from '../entity.mjs' */

/**
 * @typedef {object} RayOptions
 * @property {number} [filterCollisionGroup]
 * @property {number} [filterCollisionMask]
 * @property {import('../tags.mjs').Query} [filterTags]
 * @property {(entity: Entity) => unknown} [filterCallback]
 */

const NO_GRAVITY = [0, 0, 0];

/** @param {number[]} gravity */
function setGravity([x, y, z]) {
    requirePhysics();
    natives.setGravity(x, y, z);
}

/** A Vec3 whose parts are the simulation's, so changing it takes effect. */
function liveGravity() {
    /** @type {Vec3} */
    const gravity = Object.create(Vec3.prototype);
    for (const [index, axis] of ['x', 'y', 'z'].entries()) {
        Object.defineProperty(gravity, axis, {
            enumerable: true,
            get: () => (natives.gravity() ?? NO_GRAVITY)[index],
            set(value) {
                setGravity((natives.gravity() ?? NO_GRAVITY).with(index, finite(value, `gravity.${axis}`)));
            },
        });
    }
    return gravity;
}

/** @param {RayOptions} options */
const groupOf = (options) => bits(options.filterCollisionGroup ?? BODYGROUP_DEFAULT, 'filterCollisionGroup') & 0xffff;
/** @param {RayOptions} options */
const maskOf = (options) => bits(options.filterCollisionMask ?? BODYMASK_ALL, 'filterCollisionMask') & 0xffff;

/** @param {Entity} entity @param {RayOptions} options */
const passes = (entity, { filterTags, filterCallback }) =>
    (!filterTags || entity.tags.has(...filterTags)) && (!filterCallback || filterCallback(entity));

/**
 * Nearest first.
 * @param {string} method @param {Vec3} start @param {Vec3} end @param {RayOptions} options @param {boolean} all
 */
function cast(method, start, end, options, all) {
    const sound = Number.isFinite(start?.x + start?.y + start?.z + end?.x + end?.y + end?.z);
    const from = sound ? start : vector(start, `${method}: start`), to = sound ? end : vector(end, `${method}: end`);
    settleCompounds(false);
    const found = natives.raycast(from.x, from.y, from.z, to.x, to.y, to.z, groupOf(options), maskOf(options),
        Boolean(all || options.filterTags || options.filterCallback));
    const hits = [];
    for (let i = 0; i < found.length; i += 2) {
        const entity = found[i], [x, y, z, nx, ny, nz, hitFraction] = found[i + 1];
        if (!passes(entity, options)) continue;
        const hit = { entity, point: new Vec3(x, y, z), normal: new Vec3(nx, ny, nz), hitFraction };
        hits.push(Object.assign(new api.RaycastResult(), hit));
        if (!all) break;
    }
    return hits;
}

export class RigidBodyComponentSystem extends api.RigidBodyComponentSystem {
    // Kept, and not used: a tick takes one step.
    fixedTimeStep = 1 / natives.ticksPerSecond();
    maxSubSteps = 10;

    [INNER] = liveGravity();

    get gravity() {
        return this[INNER];
    }

    set gravity(gravity) {
        const { x, y, z } = vector(gravity, 'gravity');
        setGravity([x, y, z]);
    }

    /** @param {any[]} args A Vec3, or three numbers. */
    setGravity(...args) {
        this.gravity = args.length === 1 ? args[0] : args;
    }

    get timeScale() {
        return 1;
    }

    set timeScale(scale) {
        if (scale !== 1) natives.lacks('app.systems.rigidbody.timeScale');
    }

    /** @param {Vec3} start @param {Vec3} end @param {RayOptions} [options] */
    raycastFirst(start, end, options = {}) {
        return cast('raycastFirst', start, end, options, false)[0] ?? null;
    }

    /** @param {Vec3} start @param {Vec3} end @param {RayOptions} [options] */
    raycastAll(start, end, options = {}) {
        return cast('raycastAll', start, end, options, true);
    }

    /** @param {Vec3} centre @param {number} radius @param {RayOptions} [options] @returns {Entity[]} */
    overlapSphere(centre, radius, options = {}) {
        const { x, y, z } = vector(centre, 'overlapSphere: centre'), reach = size(radius, 'overlapSphere: radius');
        settleCompounds(false);
        const found = natives.overlapSphere(x, y, z, reach, groupOf(options), maskOf(options));
        return [...new Set(found)].filter((entity) => passes(entity, options));
    }
}

noticeListeners(RigidBodyComponentSystem, (_system, name) => {
    if (name === 'contact') natives.watchAllContacts(true);
});
