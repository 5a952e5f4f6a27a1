// Bursts and shakes, and the components `camera2d` and `light2d`.
import { checkNumber, defineNumbers, liveColor, toColor } from '../appearance/columns.mjs';
import { Component, registerColumnsKind } from '../appearance/component.mjs';
import { PROJECTION_ORTHOGRAPHIC } from '../constants.mjs';
import { offers } from '../late.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { cameras2d, lights2d } from './api.mjs';
import { defineFields, owning } from './fields.mjs';

/** @import { Color } from '../math/index.mjs' */

const EDGES = /** @type {const} */ (['left', 'bottom', 'right', 'top']);
const FAR = 1e15;
const FLAT_LENS = { projection: PROJECTION_ORTHOGRAPHIC, orthoHeight: 5, nearClip: -1000, clearColor: [0, 0, 0, 0] };

/** @param {string} what @param {any} vector */
const partsOf = (what, vector) =>
    [checkNumber(`${what}.x`, vector?.x), checkNumber(`${what}.y`, vector?.y), checkNumber(`${what}.z`, vector.z ?? 0)];

/** @param {Color} color */
const toRgb = ({ r, g, b }) =>
    [r, g, b].reduce((rgb, part) => rgb << 8 | Math.round(Math.min(Math.max(part, 0), 1) * 255), 0);

/** @param {string} effect @param {unknown} position @param {Record<string, any>} options */
function burst(effect, position, { direction, scale = 1, tint, count = 0 } = {}) {
    const way = direction ? partsOf('direction', direction) : [0, 1, 0];
    natives.burst(effect, ...partsOf('position', position), ...way,
        checkNumber('scale', scale), tint ? toRgb(toColor('tint', tint)) : 0xffffff,
        Math.min(Math.max(Math.round(checkNumber('count', count)), 0), 65536));
}

/** @param {number} amount @param {number} seconds @param {number} [player] */
function shake(amount, seconds, player) {
    natives.shake(checkNumber('amount', amount), checkNumber('seconds', seconds),
        player === undefined ? player : checkNumber('player', player));
}

/** How a 2D camera follows and zooms: `entity.camera2d`. */
class Camera2dComponent extends Component {
    /** @returns {Record<string, number> | null} */
    get bounds() {
        if (!cameras2d.get(this.entity, 'bounded')) return null;
        return Object.fromEntries(EDGES.map((edge) => [edge, cameras2d.get(this.entity, edge)]));
    }

    set bounds(bounds) {
        for (const [index, edge] of EDGES.entries()) {
            cameras2d.set(this.entity, edge, checkNumber(`bounds.${edge}`, bounds?.[edge] ?? (index < 2 ? -FAR : FAR)));
        }
        cameras2d.set(this.entity, 'bounded', Boolean(bounds));
    }

    /** At the end of this tick, it jumps to its targets and its zoom. */
    snap() {
        cameras2d.set(this.entity, 'placed', false);
    }
}
defineFields(Camera2dComponent, cameras2d, { target: 'target', targetTag: 'targetTag' });
defineNumbers(Camera2dComponent, cameras2d, Object.fromEntries(
    ['zoom', 'minZoom', 'margin', 'smoothing', 'offsetX', 'offsetY', 'deadWidth', 'deadHeight'].map((it) => [it, it])));

/** `entity.light2d`. */
class Light2dComponent extends Component {
    /** @returns {Color} */
    get color() {
        return this[INNER].color ??= liveColor(this, lights2d, 'color');
    }

    set color(color) {
        this.color.copy(toColor('color', color));
    }
}
defineFields(Light2dComponent, lights2d, { enabled: 'visible' });
defineNumbers(Light2dComponent, lights2d, { intensity: 'intensity', radius: 'radius', falloff: 'falloff' });

offers['flat/effects.mjs'] = {
    burst,
    shake,
    camera2d: registerColumnsKind('camera2d', Camera2dComponent, cameras2d, {
        start({ entity }) {
            entity.addComponent('camera', FLAT_LENS); // unless it has one
        },
    }),
    light2d: registerColumnsKind('light2d', Light2dComponent, lights2d, { isPresent: owning(lights2d), start() {} }),
};
