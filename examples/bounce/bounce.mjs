import { Script } from 'rondo';

const GRAVITY = 9.81;
const RADIUS = 0.5;

export class Bounce extends Script {
    static scriptName = 'bounce';

    /**
     * The share of its speed that a ball keeps in a bounce.
     * @attribute
     */
    restitution = 0.8;

    velocity = 0;

    /** @param {number} dt */
    update(dt) {
        const { x, y, z } = this.entity.getLocalPosition();
        this.velocity -= GRAVITY * dt;
        const height = y + this.velocity * dt;
        if (height < RADIUS) {
            this.velocity *= -this.restitution;
            // A ball that has nearly stopped is thrown up again.
            if (this.velocity < 2) this.velocity = 6 + 3 * Math.random();
        }
        this.entity.setLocalPosition(x, Math.max(height, RADIUS), z);
    }
}
