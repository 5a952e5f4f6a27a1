import { pointAlong } from './ray.mjs';
import { clamp } from './scalar.mjs';
import { Vec3 } from './vec3.mjs';

/** @import { BoundingSphere } from './bounding_sphere.mjs' */
/** @import { Mat4 } from './mat4.mjs' */
/** @import { Ray } from './ray.mjs' */

const AXES = /** @type {const} */ (['x', 'y', 'z']);
const low = new Vec3(), high = new Vec3(), corner = new Vec3();

/** A box along the axes. Its surface counts as inside. */
export class BoundingBox {
    /** Copies both; a unit cube by default. @param {Vec3} [center] @param {Vec3} [halfExtents] */
    constructor(center, halfExtents) {
        /** @readonly */
        this.center = new Vec3().copy(center ?? Vec3.ZERO);
        /** @readonly */
        this.halfExtents = new Vec3().copy(halfExtents ?? Vec3.HALF);
        /** @private */
        this._min = new Vec3();
        /** @private */
        this._max = new Vec3();
    }

    /**
     * Finds the corners round points, three numbers each. With no points, it changes neither.
     * @param {ArrayLike<number>} vertices @param {Vec3} min @param {Vec3} max
     */
    static computeMinMax(vertices, min, max, count = vertices.length / 3) {
        if (!(count > 0)) return;
        max.copy(min.fromArray(vertices));
        for (let i = 3; i < 3 * count; i += 3) {
            min.min(corner.set(vertices[i], vertices[i + 1], vertices[i + 2]));
            max.max(corner);
        }
    }

    /** @param {BoundingBox} box */
    copy(box) {
        this.center.copy(box.center);
        this.halfExtents.copy(box.halfExtents);
    }

    clone() {
        return new BoundingBox(this.center, this.halfExtents);
    }

    /** @param {BoundingBox} box */
    equals(box) {
        return this.center.equals(box.center) && this.halfExtents.equals(box.halfExtents);
    }

    /** The lowest corner, in a vector that the box reuses. */
    getMin() {
        return this._min.sub2(this.center, this.halfExtents);
    }

    /** The highest corner, in a vector that the box reuses. */
    getMax() {
        return this._max.add2(this.center, this.halfExtents);
    }

    /** @param {Vec3} min @param {Vec3} max */
    setMinMax(min, max) {
        this.center.add2(max, min).mulScalar(0.5);
        this.halfExtents.sub2(max, min).mulScalar(0.5);
    }

    /** Fits round points, three numbers each. @param {ArrayLike<number>} vertices @param {number} [count] */
    compute(vertices, count) {
        BoundingBox.computeMinMax(vertices, low.set(0, 0, 0), high.set(0, 0, 0), count);
        this.setMinMax(low, high);
    }

    /** Grows to hold another box. @param {BoundingBox} box */
    add(box) {
        low.sub2(this.center, this.halfExtents).min(corner.sub2(box.center, box.halfExtents));
        high.add2(this.center, this.halfExtents).max(corner.add2(box.center, box.halfExtents));
        this.setMinMax(low, high);
    }

    /** Fits round a transformed box. @param {BoundingBox} box @param {Mat4} matrix */
    setFromTransformedAabb(box, matrix, ignoreScale = false) {
        const m = matrix.data, center = low.copy(box.center), half = high.copy(box.halfExtents);
        for (let i = 0; i < 3; i++) {
            const row = corner.set(m[i], m[i + 4], m[i + 8]);
            if (ignoreScale) row.normalize();
            this.center[AXES[i]] = m[i + 12] + row.dot(center);
            this.halfExtents[AXES[i]] = Math.abs(row.x) * half.x + Math.abs(row.y) * half.y + Math.abs(row.z) * half.z;
        }
    }

    /** @param {Vec3} point */
    containsPoint(point) {
        const c = this.center, h = this.halfExtents, { x, y, z } = point;
        return !(x < c.x - h.x || x > c.x + h.x || y < c.y - h.y || y > c.y + h.y || z < c.z - h.z || z > c.z + h.z);
    }

    /** The point of the box that is nearest to `point`. @param {Vec3} point */
    closestPoint(point, result = new Vec3()) {
        const c = this.center, h = this.halfExtents;
        return result.set(
            clamp(point.x, c.x - h.x, c.x + h.x),
            clamp(point.y, c.y - h.y, c.y + h.y),
            clamp(point.z, c.z - h.z, c.z + h.z));
    }

    /** @param {BoundingBox} box */
    intersectsBoundingBox(box) {
        const a = this.center, g = this.halfExtents, b = box.center, h = box.halfExtents;
        return a.x - g.x <= b.x + h.x && a.x + g.x >= b.x - h.x &&
            a.y - g.y <= b.y + h.y && a.y + g.y >= b.y - h.y &&
            a.z - g.z <= b.z + h.z && a.z + g.z >= b.z - h.z;
    }

    /** The older name of `intersectsBoundingBox`. @param {BoundingBox} box */
    intersects(box) {
        return this.intersectsBoundingBox(box);
    }

    /** @param {BoundingSphere} sphere */
    intersectsBoundingSphere(sphere) {
        return this.closestPoint(sphere.center, corner).distanceSq(sphere.center) <= sphere.radius * sphere.radius;
    }

    /** If the ray hits, `point` is where it first meets the surface. @param {Ray} ray @param {Vec3} [point] */
    intersectsRay(ray, point) {
        // The stretch of the ray's line that lies between every pair of opposite faces.
        let enter = -Number.MAX_VALUE, leave = Number.MAX_VALUE;
        for (let i = 0; i < 3; i++) {
            const axis = AXES[i], center = this.center[axis], half = this.halfExtents[axis], rate = ray.direction[axis];
            const toLow = center - half - ray.origin[axis], toHigh = center + half - ray.origin[axis];
            if (rate !== 0) {
                enter = Math.max(enter, (rate > 0 ? toLow : toHigh) / rate);
                leave = Math.min(leave, (rate > 0 ? toHigh : toLow) / rate);
            } else if (toLow > 0 || toHigh < 0) {
                return false;
            }
        }
        const hits = enter <= leave && leave >= 0;
        if (hits && point) pointAlong(ray, enter >= 0 ? enter : leave, point);
        return hits;
    }
}
