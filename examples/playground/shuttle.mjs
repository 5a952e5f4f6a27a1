import { Script, Vec3 } from 'rondo';

/** Moves to and fro. A kinematic body follows its entity, and carries what stands on it. */
export class Shuttle extends Script {
    static scriptName = 'shuttle';

    /** @attribute */
    travel = new Vec3(0, 0, -4);

    /**
     * Seconds there and back.
     * @attribute
     */
    period = 7;

    start = new Vec3();

    time = 0;

    initialize() {
        this.start.copy(this.entity.getPosition());
    }

    /** @param {number} dt */
    update(dt) {
        this.time += dt;
        const share = (1 - Math.cos(2 * Math.PI * this.time / this.period)) / 2;
        this.entity.setPosition(this.travel.clone().mulScalar(share).add(this.start));
    }
}
