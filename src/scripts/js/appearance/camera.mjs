import { PROJECTION_ORTHOGRAPHIC, PROJECTION_PERSPECTIVE } from '../constants.mjs';
import { view } from '../devices/view.mjs';
import { Mat4, Vec3, Vec4 } from '../math/index.mjs';
import { INNER } from '../symbols.mjs';
import { cameras, checkNumber, defineNumbers, liveColor, readNumber, toColor, writeNumber } from './columns.mjs';
import { Component, registerColumnsKind } from './component.mjs';

/** @import { Color } from '../math/index.mjs' */
/** @typedef {CameraComponent & { fov: number, nearClip: number, farClip: number }} Lens */

/** Looks along its entity's forward axis: `entity.camera`. */
export class CameraComponent extends Component {
    /** @returns {boolean} */
    get enabled() {
        return cameras.get(this.entity, 'enabled') ?? false;
    }

    set enabled(enabled) {
        cameras.set(this.entity, 'enabled', Boolean(enabled));
    }

    /** @returns {Color} */
    get clearColor() {
        return this[INNER].clearColor ??= liveColor(this, cameras, 'clearColor');
    }

    set clearColor(color) {
        this.clearColor.copy(toColor('clearColor', color));
    }

    /** @returns {number} */
    get projection() {
        const flat = cameras.get(this.entity, 'projection') === 'orthographic';
        return flat ? PROJECTION_ORTHOGRAPHIC : PROJECTION_PERSPECTIVE;
    }

    set projection(projection) {
        cameras.set(this.entity, 'projection', projection === PROJECTION_ORTHOGRAPHIC ? 'orthographic' : 'perspective');
    }

    /** From the middle of an orthographic view to its top. */
    get orthoHeight() {
        return readNumber(this, cameras, 'size') / 2;
    }

    set orthoHeight(height) {
        writeNumber(this, cameras, 'size', checkNumber('orthoHeight', height) * 2);
    }

    /** Always that of the view. */
    get aspectRatio() {
        return view.width / view.height;
    }

    set aspectRatio(_ratio) {}

    /** @returns {Vec4} */
    get rect() {
        return this[INNER].rect ??= new Vec4(0, 0, 1, 1);
    }

    set rect(rect) {
        this[INNER].rect = Array.isArray(rect) ? new Vec4(rect) : this.rect.copy(rect);
    }

    get projectionMatrix() {
        const { fov, nearClip, farClip } = /** @type {Lens} */ (/** @type {unknown} */ (this));
        const { orthoHeight: top, aspectRatio } = this;
        return this.projection === PROJECTION_PERSPECTIVE
            ? new Mat4().setPerspective(fov, aspectRatio, nearClip, farClip)
            : new Mat4().setOrtho(-top * aspectRatio, top * aspectRatio, -top, top, nearClip, farClip);
    }

    get viewMatrix() {
        return this.entity.getWorldTransform().clone().invert();
    }

    /**
     * The point under a pixel, `distance` from the camera or, if that is orthographic, from its near plane.
     * @this {Lens} @param {number} x @param {number} y @param {number} distance
     */
    screenToWorld(x, y, distance, result = new Vec3()) {
        const flat = this.projection === PROJECTION_ORTHOGRAPHIC;
        const top = flat ? this.orthoHeight : Math.tan(this.fov * Math.PI / 360);
        const perPixel = 2 * top / view.height;
        result.set((x - view.width / 2) * perPixel, top - y * perPixel, flat ? -this.nearClip - distance : -1);
        const place = this.entity.getWorldTransform();
        if (flat) return place.transformPoint(result, result);
        return place.transformVector(result, result).normalize().mulScalar(distance).add(this.entity.getPosition());
    }

    /** The pixel at which a point shows. Its `z` is negative for a point behind the camera. @param {Vec3} point */
    worldToScreen(point, result = new Vec3()) {
        const clip = this.projectionMatrix.mul(this.viewMatrix).transformVec4(new Vec4(point.x, point.y, point.z, 1));
        return result.set((1 + clip.x / clip.w) * view.width / 2, (1 - clip.y / clip.w) * view.height / 2, clip.z);
    }

    calculateAspectRatio() {
        return this.aspectRatio;
    }
}

defineNumbers(CameraComponent, cameras, { fov: 'fov', nearClip: 'near', farClip: 'far', priority: 'priority' });

registerColumnsKind('camera', CameraComponent, cameras, {
    start: (camera) => Object.assign(camera, { fov: 45, orthoHeight: 10, clearColor: [0.75, 0.75, 0.75] }),
    copy: (source, copy) => copy.rect = source.rect,
});
