import { Script } from 'rondo';

/** What he does in turn, and for how many seconds. */
const kRound = /** @type {const} */ ([['wave', 2.5], ['idle', 2], ['walk', 11], ['idle', 1.5]]);

/** Waves, and then walks once around the court. */
export class Keeper extends Script {
    static scriptName = 'keeper';

    /** @attribute */
    radius = 1.2;

    chore = 0;

    seconds = 0;

    initialize() {
        this.entity.addComponent('anim');
        this.entity.anim?.baseLayer.play(kRound[0][0]);
    }

    /** @param {number} dt */
    update(dt) {
        this.seconds += dt;
        if (this.seconds >= kRound[this.chore][1]) {
            this.chore = (this.chore + 1) % kRound.length;
            this.seconds = 0;
            this.entity.anim?.baseLayer.transition(kRound[this.chore][0], 0.4);
        }
        const [clip, length] = kRound[this.chore];
        const turns = clip === 'walk' ? this.seconds / length : 0;
        const angle = 2 * Math.PI * turns;
        this.entity.setPosition(this.radius * (Math.cos(angle) - 1) + 0.3, 0, 2 + this.radius * Math.sin(angle));
        this.entity.setEulerAngles(0, 180 - 360 * turns, 0);
    }
}
