import { Script, Vec3 } from 'rondo';

/** Walks from one random spot to the next, and jumps now and then. */
export class Wander extends Script {
    static scriptName = 'wander';

    goal = new Vec3();

    update() {
        if (Math.random() < 0.02)
            this.goal.set(Math.round(10 * Math.random() - 5), 0, Math.round(8 * Math.random() - 4));
        const way = this.goal.clone().sub(this.entity.getPosition());
        way.y = 0;
        this.entity.character?.move(way.normalize(), Math.random() < 0.01);
    }
}
