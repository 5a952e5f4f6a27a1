import { Script, Vec3 } from 'rondo';

/** Trails a target from a fixed direction, so that "forward" stays the same for the player. */
export class Follow extends Script {
    static scriptName = 'follow';

    /**
     * @attribute
     * @type {import('rondo').Entity | null}
     */
    target = null;

    /** @attribute */
    offset = new Vec3(0, 6.5, 10);

    postInitialize() {
        this.approach(1);
        if (this.target) this.entity.lookAt(new Vec3(0, 0, -4).add(this.target.getPosition()));
    }

    /**
     * Physics has moved the target by now.
     * @param {number} dt
     */
    postUpdate(dt) {
        this.approach(1 - Math.exp(-5 * dt));
    }

    /** @param {number} share - How much of the way to go. */
    approach(share) {
        if (!this.target) return;
        const goal = this.offset.clone().add(this.target.getPosition());
        this.entity.setPosition(goal.lerp(this.entity.getPosition(), goal, share));
    }
}
