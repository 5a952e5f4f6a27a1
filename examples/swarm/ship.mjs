import { Script, Vec3 } from 'rondo';
import { ordersFor } from './pilot.mjs';

/** @import { Entity } from 'rondo' */

export const ARENA = { x: 44, y: 25 };
const SPEED = 13, DASH_SPEED = 34, DASH_SECONDS = 0.25, DASH_REST = 1.2;

/** Flies, and burns what is in front of it. A dash also burns what is around it. */
export class Ship extends Script {
    static scriptName = 'ship';

    /** @attribute @type {Entity} */
    mate = this.entity;

    velocity = new Vec3();
    heading = new Vec3(0, 1, 0);
    sinceDash = DASH_REST;
    isManned = false;

    /** @param {number} dt */
    update(dt) {
        const { way, dash, nova } = ordersFor(this);
        if (way.length() > 1) way.normalize();
        if (way.length() > 0.2) this.heading.lerp(this.heading, way, 0.25).normalize();
        this.sinceDash += dt;
        if (dash && this.sinceDash > DASH_REST) this.dash();
        if (nova) this.app.fire('nova', this.entity);

        const isDashing = this.sinceDash < DASH_SECONDS;
        if (!isDashing) this.velocity.lerp(this.velocity, way.mulScalar(SPEED), 0.15);
        const place = this.entity.getPosition().clone().addScaled(this.velocity, dt);
        place.x = Math.max(-ARENA.x, Math.min(place.x, ARENA.x));
        place.y = Math.max(-ARENA.y, Math.min(place.y, ARENA.y));
        this.entity.setPosition(place);
        this.entity.setEulerAngles(0, 0, Math.atan2(this.heading.y, this.heading.x) * 180 / Math.PI);
        this.arm(place, isDashing);
    }

    dash() {
        this.sinceDash = 0;
        this.velocity.copy(this.heading).mulScalar(DASH_SPEED);
        this.app.playSound('dash', { position: this.entity });
        this.app.burst('dash', this.entity.getPosition());
    }

    /** @param {Vec3} place @param {boolean} isDashing */
    arm(place, isDashing) {
        const { Blade, Prey } = this.entity.components;
        const base = place.clone().addScaled(this.heading, isDashing ? 0 : 1.1);
        const tip = place.clone().addScaled(this.heading, 2.6);
        Object.assign(Prey, { x: place.x, y: place.y });
        Object.assign(Blade, { ax: base.x, ay: base.y, bx: tip.x, by: tip.y, radius: isDashing ? 2 : 0.85 });
        this.entity.sprite.flash = isDashing ? 1 : this.entity.sprite.flash * 0.85;
    }
}
