import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { checkNumber, defineNumbers, imagings, lights, liveColor, toColor } from './columns.mjs';
import { Component, registerColumnsKind } from './component.mjs';

/** @import { Color } from '../math/index.mjs' */

const TYPES = ['directional', 'omni', 'point', 'spot'];

/** `entity.light`. One that a script adds shines along its entity's -Y. */
export class LightComponent extends Component {
    /** @returns {boolean} */
    get enabled() {
        return lights.get(this.entity, 'enabled') ?? false;
    }

    set enabled(enabled) {
        lights.set(this.entity, 'enabled', Boolean(enabled));
    }

    /** @returns {string} */
    get type() {
        const kind = lights.get(this.entity, 'kind');
        return kind === 'point' ? this[INNER].pointName ?? 'omni' : kind;
    }

    set type(type) {
        if (!TYPES.includes(type)) {
            throw new TypeError(`there is no light type '${type}'; ${natives.suggest(String(type), TYPES)}`);
        }
        if (type === 'omni' || type === 'point') this[INNER].pointName = type;
        lights.set(this.entity, 'kind', type === 'omni' ? 'point' : type);
    }

    /** @returns {boolean} */
    get castShadows() {
        return lights.get(this.entity, 'castsShadows') ?? false;
    }

    set castShadows(casts) {
        lights.set(this.entity, 'castsShadows', Boolean(casts));
    }

    /** A scene has one such distance, for whichever directional light casts shadows. @returns {number} */
    get shadowDistance() {
        return this[INNER].shadowDistance ?? 40;
    }

    set shadowDistance(distance) {
        this[INNER].shadowDistance = checkNumber('shadowDistance', distance);
        if (this.type === 'directional') imagings.put(natives.root(), 'shadowDistance', Math.max(distance, 0));
    }

    /** @returns {Color} */
    get color() {
        return this[INNER].color ??= liveColor(this, lights, 'color');
    }

    set color(color) {
        this.color.copy(toColor('color', color));
    }
}

defineNumbers(LightComponent, lights, {
    intensity: 'intensity',
    range: 'range',
    innerConeAngle: 'innerAngle',
    outerConeAngle: 'outerAngle',
});

Object.assign(LightComponent.prototype, {
    shadowBias: 0.05,
    normalOffsetBias: 0,
    shadowResolution: 1024,
});

registerColumnsKind('light', LightComponent, lights, {
    start(light, { type }) {
        lights.set(light.entity, 'shinesDown', true);
        if (TYPES.includes(type)) light.type = type; // other options depend on it
    },
    copy(source, copy) {
        copy.type = source.type;
        if (source[INNER].shadowDistance !== undefined) copy[INNER].shadowDistance = source[INNER].shadowDistance;
    },
});
