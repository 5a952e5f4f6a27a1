import { Script } from 'rondo';

export class Spin extends Script {
    static scriptName = 'spin';

    /**
     * Degrees a second.
     * @attribute
     */
    speed = 90;

    /** @param {number} dt */
    update(dt) {
        this.entity.rotate(0, this.speed * dt, 0);
    }
}
