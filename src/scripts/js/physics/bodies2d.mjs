// `entity.body2d` and `entity.collider2d`. They keep nothing but listeners: every value is the world's.
import { partsOf } from '../component_kinds.mjs';
import { EventHandler } from '../events.mjs';
import { offers } from '../late.mjs';
import { Vec2 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';

/** @import { Entity } from '../entity.mjs' */

/** A vector whose `x` and `y` are the entity's velocity, so that changing them changes that. @param {Entity} entity */
function velocityOf(entity) {
    const x = () => natives.velocity2d(entity, false), y = () => natives.velocity2d(entity, true);
    return Object.defineProperties(new Vec2(), {
        x: { enumerable: true, get: x, set(value) { natives.setVelocity2d(entity, value, y()); } },
        y: { enumerable: true, get: y, set(value) { natives.setVelocity2d(entity, x(), value); } },
    });
}

class Part2d extends EventHandler {
    /** @param {Entity} entity */
    constructor(entity) {
        super();
        this.entity = entity;
    }

    /** The sides that rest against a solid, as of the last step. */
    get touching() {
        const sides = natives.touching2d(this.entity);
        return { down: (sides & 1) > 0, up: (sides & 2) > 0, left: (sides & 4) > 0, right: (sides & 8) > 0 };
    }
}

class Body2d extends Part2d {
    static keys = ['type', 'velocity', 'gravityScale'];

    /** @param {Entity} entity */
    static give = (entity) => natives.setBody2d(entity, false, 1);

    [INNER] = velocityOf(this.entity);

    get velocity() {
        return this[INNER];
    }

    /** @param {{ x: number, y: number } | number[]} velocity */
    set velocity(velocity) {
        const [x, y] = Array.isArray(velocity) ? velocity : [velocity?.x, velocity?.y];
        natives.setVelocity2d(this.entity, x, y);
    }

    get grounded() {
        return this.touching.down;
    }

    get type() {
        return natives.body2d(this.entity)[0] ? 'static' : 'kinematic';
    }

    set type(type) {
        if (type !== 'static' && type !== 'kinematic') throw new TypeError("a body2d is 'kinematic' or 'static'");
        natives.setBody2d(this.entity, type === 'static', this.gravityScale);
    }

    get gravityScale() {
        return natives.body2d(this.entity)[1];
    }

    set gravityScale(scale) {
        natives.setBody2d(this.entity, this.type === 'static', scale);
    }
}

class Collider2d extends Part2d {
    /** In the order of the natives' numbers. */
    static keys = ['width', 'height', 'sensor', 'oneWay', 'category', 'mask'];

    /** @param {Entity} entity */
    static give = (entity) => natives.setCollider2d(entity, ...(natives.collider2d(entity) ?? []));
}

Collider2d.keys.forEach((key, index) => Object.defineProperty(Collider2d.prototype, key, {
    get() {
        const value = natives.collider2d(this.entity)[index];
        return key === 'sensor' || key === 'oneWay' ? value > 0 : value;
    },
    set(value) {
        natives.setCollider2d(this.entity, ...natives.collider2d(this.entity).with(index, value));
    },
}));

const types = { body2d: Body2d, collider2d: Collider2d };

/** @param {Entity} entity @param {keyof typeof types} name */
const find = (entity, name) => partsOf(entity)[name] ??= new types[name](entity);

/** @param {Entity} entity @param {keyof typeof types} name @param {Record<string, unknown>} options */
function add(entity, name, options) {
    const { keys, give } = types[name];
    const unknown = Object.keys(options).find((key) => !keys.includes(key));
    if (unknown) throw new TypeError(`a ${name} has no '${unknown}'; ${natives.suggest(unknown, keys)}`);
    if (!give(entity)) throw new TypeError(`a ${name} is for a game with "dimension": "2d"`);
    return Object.assign(find(entity, name), options);
}

offers['physics/bodies2d.mjs'] = { find, add };
