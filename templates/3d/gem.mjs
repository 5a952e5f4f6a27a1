import { Script } from 'rondo';

/** Spins until the hero comes near. */
export class Gem extends Script {
    static scriptName = 'gem';

    /**
     * Degrees a second. The game file can give each gem its own, under `attributes`.
     * @attribute
     */
    spin = 120;

    initialize() {
        this.entity.tags.add('gem');
    }

    /** @param {number} dt - The seconds in a tick. */
    update(dt) {
        this.entity.rotate(0, this.spin * dt, 0);

        const position = this.entity.getPosition();
        const hero = this.app.root.findByName('hero');
        if (!hero || hero.getPosition().distance(position) > 1.1) return;
        this.app.playSound('pickup');
        this.app.burst('sparkle', position);
        this.app.fire('gem');
        this.entity.destroy();
    }
}
