import { app, Script, Vec3 } from 'rondo';

/** @import { ContactResult } from 'rondo' */

/**
 * Throws everything loose away from a point, and tells the rest of the game.
 * @param {Vec3} centre
 * @param {number} radius
 * @param {number} impulse At the centre, in newton-seconds.
 */
function explode(centre, radius, impulse) {
    for (const entity of app.systems.rigidbody.overlapSphere(centre, radius, { filterTags: ['loose'] })) {
        const body = entity.rigidbody, way = entity.getPosition().clone().sub(centre);
        const share = 1 - (way.length() / radius) ** 2;
        if (!body || share <= 0) continue;
        // The big balls would be too heavy to stir, and light things would leave too fast to be seen.
        const speed = entity.tags.has('heavy') ? 9 : share * Math.min(impulse / body.mass, 15);
        way.normalize().addScaled(Vec3.UP, 0.5).normalize();
        body.applyImpulse(way.mulScalar(speed * body.mass), new Vec3(0, 0.12, 0));
        entity.fire('blasted');
    }
    app.burst('blast', centre, { scale: radius / 3 });
    const pitch = (2.6 + 0.6 * Math.random()) / radius;
    app.playSound('boom', { position: centre, refDistance: 18, volume: 0.6, pitch });
    app.shakeCamera(0.06 * radius, 0.35);
    app.fire('blast', centre, radius);
}

/** Bounces along the ground until its fuse runs out, it meets something loose, or a grump comes near. */
export class Bomb extends Script {
    static scriptName = 'bomb';

    async initialize() {
        this.entity.collision?.on('collisionstart', (result) => this.strike(result));
        await this.waitSeconds(1.4);
        this.goOff();
    }

    update() {
        const near = app.systems.rigidbody.overlapSphere(this.entity.getPosition(), 0.9, { filterTags: ['grump'] });
        if (near.length > 0) this.goOff();
    }

    /** @param {ContactResult} result */
    strike({ other }) {
        const body = this.entity.rigidbody;
        if (!body || other.tags.has('loose')) return this.goOff();
        body.linearVelocity = body.linearVelocity.mul(new Vec3(0.4, 1, 0.4)); // so that it stays near its mark
        this.app.playSound('step', { position: this.entity, pitch: 1.6 });
    }

    goOff() {
        explode(this.entity.getPosition().clone(), 3, 150);
        this.entity.destroy();
    }
}

/** Goes off a moment after a blast has reached it. */
export class Keg extends Script {
    static scriptName = 'keg';

    async initialize() {
        await this.waitEvent(this.entity, 'blasted');
        await this.waitSeconds(0.12);
        explode(this.entity.getPosition().clone(), 5, 1100);
        this.entity.destroy();
    }
}
