// What rolls, swings and sails by itself.
import { Color, math, Script, Vec3 } from 'rondo';
import { across, entityOf, scriptOf, spawn } from './common.mjs';
import { Hero } from './hero.mjs';

const kGrumpPurple = new Color().fromString('#9447d6');

/** A spiked ball that rolls at the hero, if he is near. One blast stuns it, and the next bursts it. */
export class Grump extends Script {
    static scriptName = 'grump';

    chases = true;

    /** Seconds until it comes to. */
    stun = 0;

    async initialize() {
        const { app, entity } = this;
        await this.waitEvent(entity, 'blasted');
        this.stun = 2;
        await this.waitEvent(entity, 'blasted');
        await this.waitSeconds(0.25);
        app.burst('confetti', entity.getPosition(), { tint: kGrumpPurple });
        app.playSound('ouch', { position: entity, pitch: 1.6 });
        app.fire('tumbled', entity);
        entity.destroy();
    }

    /** @param {number} dt */
    update(dt) {
        this.stun = Math.max(this.stun - dt, 0);
        const way = across(this.entity.getPosition(), entityOf('hero').getPosition());
        if (!this.chases || this.stun > 0 || way.length() > 8.5) return;
        this.entity.rigidbody?.applyTorque(new Vec3().cross(Vec3.UP, way.normalize()).mulScalar(48));
    }
}

/** Drops grumps on the ramp while the hero is below it. */
export class Hatch extends Script {
    static scriptName = 'hatch';

    initialize() {
        setInterval(() => this.drop(), 1700);
    }

    drop() {
        const here = this.entity.getPosition(), ahead = entityOf('hero').getPosition().z - here.z;
        if (!math.between(ahead, 3, 32)) return;
        const grump = spawn('grump', here.clone().addScaled(Vec3.DOWN, 0.8)), script = grump.findScript(Grump);
        if (script) script.chases = false;
        grump.tags.remove('standing'); // It rolls off by itself, so it is worth no points.
        if (grump.rigidbody) grump.rigidbody.linearVelocity = new Vec3(math.random(-4, 4), 0, 6);
        setTimeout(() => grump.destroy(), 12000);
    }
}

/** Keeps a pendulum going, by giving back its first speed at the bottom of each swing. */
export class Swing extends Script {
    static scriptName = 'swing';

    bottom = 0;

    speed = 0;

    initialize() {
        this.bottom = this.entity.getPosition().z;
        this.speed = this.entity.rigidbody?.linearVelocity.length() ?? 0;
    }

    update() {
        const body = this.entity.rigidbody;
        if (body && Math.abs(this.entity.getPosition().z - this.bottom) < 0.1)
            body.linearVelocity = body.linearVelocity.normalize().mulScalar(this.speed);
    }
}

/** Carries the hero to and fro. Without him it hurries to the nearest place where he could board. */
export class Ferry extends Script {
    static scriptName = 'ferry';

    /** In metres, straight ahead. @attribute */
    crossing = 20;

    /** The z of each shore, and of where it is going. */
    near = 0;

    far = 0;

    goal = 0;

    /** Seconds until it leaves, once it is there. */
    wait = 0;

    initialize() {
        this.near = this.entity.getPosition().z;
        this.far = this.near - this.crossing;
    }

    /** @param {number} dt */
    update(dt) {
        const { footing, haven } = scriptOf('hero', Hero), aboard = footing === this.entity;
        const { x, y, z } = this.entity.getPosition(), reach = (aboard ? 2.4 : 12) * dt;
        if (!aboard) {
            this.goal = math.clamp(haven.z, this.far, this.near);
            this.wait = 0.8;
        } else if (z === this.goal && (this.wait -= dt) <= 0) {
            this.goal = z === this.far ? this.near : this.far;
            this.wait = 3;
        }
        if (z !== this.goal) this.entity.setPosition(x, y, math.clamp(this.goal, z - reach, z + reach));
    }
}
