import { math, Script, Vec3 } from 'rondo';
import { autopilot } from './autopilot.mjs';
import { angleOf, ARENA, partner, placeOf } from './common.mjs';
import { pilot } from './pilot.mjs';

/** @import { Entity, SpriteComponent } from 'rondo' */
/** @import { Orders } from './pilot.mjs' */

const SPEED = 13, AUTOPILOT_SPEED = 17, DASH_SPEED = 34, DASH_SECONDS = 0.25, DASH_REST = 1.2;
const SECONDS_TO_AUTOPILOT = 10;

/** Flies, and burns what is in front of it. A dash also burns what is around it. */
export class Ship extends Script {
    static scriptName = 'ship';

    /** @attribute @type {Entity} */
    mate = this.entity;

    velocity = new Vec3();
    heading = new Vec3(0, 1, 0);
    sinceDash = DASH_REST;
    /** Gold starts as the more idle of the two. */
    sinceOrders = SECONDS_TO_AUTOPILOT + this.entity.input.index;
    sprite = /** @type {SpriteComponent} */ (this.entity.sprite);

    /** The autopilot takes a ship that has been left alone, but never both. */
    get isManned() {
        return this.sinceOrders <= Math.max(SECONDS_TO_AUTOPILOT, partner(this.mate, 'ship').sinceOrders + 0.5);
    }

    initialize() {
        this.entity.on('stung', (strength) => this.flinch(strength));
    }

    /** @param {number} dt */
    update(dt) {
        const { way, dash, nova } = this.takeOrders(dt);
        if (way.length() > 1) way.normalize();
        if (way.length() > 0.2) this.turnTo(way);
        this.sinceDash += dt;
        if (dash && this.sinceDash > DASH_REST) this.dash(way.length() > 0.2 ? way : this.heading);
        if (nova) this.entity.fire('nova');

        const isDashing = this.sinceDash < DASH_SECONDS, speed = this.isManned ? SPEED : AUTOPILOT_SPEED;
        if (!isDashing) this.velocity.lerp(this.velocity, way.mulScalar(speed), 0.15);
        const place = placeOf(this.entity).addScaled(this.velocity, dt);
        place.set(math.clamp(place.x, -ARENA.x, ARENA.x), math.clamp(place.y, -ARENA.y, ARENA.y), 0);
        this.entity.setPosition(place);
        this.entity.setEulerAngles(0, 0, angleOf(this.heading));
        this.arm(place, isDashing);
    }

    /** @param {number} dt @returns {Orders} */
    takeOrders(dt) {
        const orders = pilot(this);
        this.sinceOrders = orders.way.length() > 0 || orders.dash || orders.nova ? 0 : this.sinceOrders + dt;
        if (!this.entity.input.present) this.sinceOrders = Infinity;
        return this.isManned ? orders : autopilot(this);
    }

    /** @param {Vec3} way */
    turnTo(way) {
        const angle = math.lerpAngle(angleOf(this.heading), angleOf(way), 0.25) * math.DEG_TO_RAD;
        this.heading.set(Math.cos(angle), Math.sin(angle), 0);
    }

    /** @param {Vec3} way */
    dash(way) {
        this.sinceDash = 0;
        this.velocity.copy(this.heading.copy(way).normalize()).mulScalar(DASH_SPEED);
        this.app.playSound('dash', { position: this.entity });
        this.app.burst('dash', this.entity.getPosition());
    }

    /** Tells the systems where it is, and what it burns. @param {Vec3} place @param {boolean} isDashing */
    arm(place, isDashing) {
        const { Blade, Prey } = this.entity.components;
        const base = place.clone().addScaled(this.heading, isDashing ? 0 : 1.3);
        const tip = place.clone().addScaled(this.heading, 2.6);
        Object.assign(Prey, { x: place.x, y: place.y });
        Object.assign(Blade, { ax: base.x, ay: base.y, bx: tip.x, by: tip.y, radius: isDashing ? 2 : 0.6 });
        this.sprite.flash = isDashing ? 0.5 : this.sprite.flash * 0.85;
    }

    /** @param {number} strength From 0 to 1. */
    flinch(strength) {
        if (this.sprite.flash > 0.1) return;
        this.sprite.flash = 0.5;
        this.app.playSound('sting', { position: this.entity, volume: 0.3 + 0.5 * strength });
        this.app.shakeCamera(0.25 * strength, 0.2);
        this.entity.input.rumble(0.15, strength);
    }
}
