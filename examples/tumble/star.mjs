import { Entity, Script, Vec3 } from 'rondo';
import { entityOf } from './common.mjs';

/** Rides on a tower until that gives way, tumbles with it, and then flies to the hero. */
export class Star extends Script {
    static scriptName = 'star';

    /** @param {number} height Its tower's. */
    async perch(height) {
        const { entity, app } = this, top = entity.getPosition().y, foot = new Entity('foot');
        entity.tags.add('perched');
        foot.tags.add('target');
        foot.setPosition(entity.getPosition().clone().addScaled(Vec3.DOWN, height));
        app.root.addChild(foot);
        while (entity.getPosition().y > top - 1.2) await this.waitTicks(6);
        entity.tags.remove('perched');
        foot.destroy();
        app.playSound('loose');
        await this.waitSeconds(0.5);

        entity.tags.remove('loose');
        entity.removeComponent('rigidbody');
        entity.removeComponent('collision');
        entity.setEulerAngles(0, 0, 0);
        await this.flyToHero();
        app.fire('star');
        entity.destroy();
    }

    /** It sways, since a spinning one would be hard to see half of the time. */
    update() {
        this.entity.children[0].setLocalEulerAngles(0, 35 * Math.sin(performance.now() / 400), 0);
    }

    async flyToHero() {
        const start = this.entity.getPosition().clone(), ticks = 70;
        for (let tick = 1; tick <= ticks; tick++) {
            const share = tick / ticks, place = new Vec3().lerp(start, entityOf('hero').getPosition(), share ** 3);
            this.entity.setPosition(place.addScaled(Vec3.UP, 4 * Math.sin(Math.PI * share) + share));
            await this.waitTicks();
        }
    }
}
