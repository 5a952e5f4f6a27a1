import { pointAlong } from './ray.mjs';
import { Vec3 } from './vec3.mjs';

/** @import { Ray } from './ray.mjs' */

/** The points `p` for which `normal.dot(p) + distance` is 0. */
export class Plane {
    /** Copies the normal. @param {Vec3} [normal] */
    constructor(normal = Vec3.UP, distance = 0) {
        this.normal = new Vec3(normal.x, normal.y, normal.z);
        this.distance = distance;
    }

    /** @param {number} x @param {number} y @param {number} z @param {number} distance */
    set(x, y, z, distance) {
        this.normal.set(x, y, z);
        this.distance = distance;
        return this;
    }

    /** @param {Plane} plane */
    copy(plane) {
        const { x, y, z } = plane.normal;
        return this.set(x, y, z, plane.distance);
    }

    /** @returns {this} */
    clone() {
        return new /** @type {any} */ (this.constructor)().copy(this);
    }

    /** Passes through `point`. @param {Vec3} point @param {Vec3} normal */
    setFromPointNormal(point, normal) {
        return this.set(normal.x, normal.y, normal.z, -normal.dot(point));
    }

    /** Gives the normal unit length, without moving the plane. */
    normalize() {
        const scale = 1 / this.normal.length();
        this.normal.mulScalar(scale);
        this.distance *= scale;
        return this;
    }

    /**
     * Whether a segment crosses; if so, `point` is where.
     * @param {Vec3} start @param {Vec3} end @param {Vec3} [point]
     */
    intersectsLine(start, end, point) {
        const from = this.normal.dot(start) + this.distance, to = this.normal.dot(end) + this.distance;
        const t = from / (from - to), crosses = t >= 0 && t <= 1;
        if (crosses) point?.lerp(start, end, t);
        return crosses;
    }

    /** Whether a ray crosses, from either side; if so, `point` is where. @param {Ray} ray @param {Vec3} [point] */
    intersectsRay(ray, point) {
        const rate = this.normal.dot(ray.direction);
        const t = -(this.normal.dot(ray.origin) + this.distance) / rate, crosses = rate !== 0 && t >= 0;
        if (crosses && point) pointAlong(ray, t, point);
        return crosses;
    }
}
