// 2D collision. See docs/physics-2d.md.
import type { Vec2, Vec3 } from './math.js';
import type { Entity, EventHandler } from './rondo.js';

/** What `collisionstart` and `contact` bring. The normal points towards the entity that hears of it. */
export interface ContactResult2d {
    other: Entity;
    normal: Vec3;
}

/** Fires `collisionstart`, `contact`, `collisionend`, `triggerenter` and `triggerleave`. */
interface Part2d extends EventHandler {
    readonly entity: Entity;
    /** The sides that rest against a solid, as of the last step. */
    readonly touching: { down: boolean; up: boolean; left: boolean; right: boolean };
}

export interface Body2dComponent extends Part2d {
    type: 'kinematic' | 'static';
    /** Changing its `x` or `y` changes the body's. Clone it to keep it. */
    get velocity(): Vec2;
    set velocity(velocity: { x: number; y: number } | [number, number]);
    gravityScale: number;
    readonly grounded: boolean;
}

export interface Collider2dComponent extends Part2d {
    width: number;
    height: number;
    sensor: boolean;
    oneWay: boolean;
    category: number;
    mask: number;
}
