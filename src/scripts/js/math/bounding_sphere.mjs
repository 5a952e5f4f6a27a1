import { pointAlong } from './ray.mjs';
import { Vec3 } from './vec3.mjs';

/** @import { Ray } from './ray.mjs' */

/** A ball, for quick tests of overlap. */
export class BoundingSphere {
    /** Keeps `center` itself, not a copy, so the sphere follows it. */
    constructor(center = new Vec3(), radius = 0.5) {
        /** @readonly */
        this.center = center;
        this.radius = radius;
    }

    /** A point on the surface is outside. @param {Vec3} point */
    containsPoint(point) {
        return this.center.distanceSq(point) < this.radius * this.radius;
    }

    /** Touching counts. @param {BoundingSphere} sphere */
    intersectsBoundingSphere(sphere) {
        const reach = this.radius + sphere.radius;
        return this.center.distanceSq(sphere.center) <= reach * reach;
    }

    /** If the ray hits, `point` is where it first meets the surface. @param {Ray} ray @param {Vec3} [point] */
    intersectsRay(ray, point) {
        const { center, radius } = this, { origin, direction } = ray;
        const x = center.x - origin.x, y = center.y - origin.y, z = center.z - origin.z;
        const toMiddle = (x * direction.x + y * direction.y + z * direction.z) / (direction.length() || 1);
        const outside = x * x + y * y + z * z - radius * radius;
        const halfChordSq = toMiddle * toMiddle - outside;
        if (halfChordSq < 0 || (outside > 0 && toMiddle < 0)) return false;
        if (point) {
            const halfChord = Math.sqrt(halfChordSq);
            pointAlong(ray, toMiddle >= halfChord ? toMiddle - halfChord : toMiddle + halfChord, point);
        }
        return true;
    }
}
