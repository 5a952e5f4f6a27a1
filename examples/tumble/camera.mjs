import { Script, Vec3 } from 'rondo';
import { scriptOf } from './common.mjs';
import { Hero } from './hero.mjs';

/** From the hero: where the camera is, and what it looks at. Both face straight ahead, so that the controls do too. */
const kShots = {
    wide: { eye: new Vec3(0, 5.9, 10.8), focus: new Vec3(0, 1.2, -3) },
    close: { eye: new Vec3(-1.9, 0.9, 5), focus: new Vec3(-1.9, 1, -3) },
};

/** Trails the hero, and comes close when he poses. */
export class Camera extends Script {
    static scriptName = 'camera';

    anchor = new Vec3();

    /** From 0 for the wide shot to 1 for the close one. */
    closeness = 1;

    postInitialize() {
        this.follow(1);
    }

    /** @param {number} dt */
    postUpdate(dt) {
        this.follow(1 - Math.exp(-5 * dt));
    }

    /** @param {number} share How much of the way to go. */
    follow(share) {
        const hero = scriptOf('hero', Hero), goal = hero.entity.getPosition().clone();
        // It takes little notice of a jump, and does not follow a fall.
        if (hero.mode === 'playing') goal.y = Math.max((goal.y + this.anchor.y) / 2, hero.haven.y);
        this.anchor.lerp(this.anchor, goal, share);
        this.closeness += (Number(hero.mode === 'posing') - this.closeness) * share ** 1.3;

        const { wide, close } = kShots;
        this.entity.setPosition(new Vec3().lerp(wide.eye, close.eye, this.closeness).add(this.anchor));
        this.entity.lookAt(new Vec3().lerp(wide.focus, close.focus, this.closeness).add(this.anchor));
    }
}
