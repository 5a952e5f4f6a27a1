import { Vec3 } from './vec3.mjs';

/** A half-line. Its direction should have unit length. */
export class Ray {
    /** Copies both vectors. @param {Vec3} [origin] @param {Vec3} [direction] */
    constructor(origin, direction) {
        /** @readonly */
        this.origin = new Vec3().copy(origin ?? Vec3.ZERO);
        /** @readonly */
        this.direction = new Vec3().copy(direction ?? Vec3.FORWARD);
    }

    /** @param {Vec3} origin @param {Vec3} direction */
    set(origin, direction) {
        this.origin.copy(origin);
        this.direction.copy(direction);
        return this;
    }

    /** @param {Ray} ray */
    copy(ray) {
        return this.set(ray.origin, ray.direction);
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)(this.origin, this.direction);
    }
}

/** Sets `point` to `origin + t * direction`. @param {Ray} ray @param {number} t @param {Vec3} point */
export function pointAlong({ origin, direction }, t, point) {
    point.set(origin.x + t * direction.x, origin.y + t * direction.y, origin.z + t * direction.z);
}
