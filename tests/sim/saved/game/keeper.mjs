import { Script, Vec3 } from 'rondo';

export class Spark extends Script {
    age = 0;

    update() {
        if (++this.age === 20) this.entity.destroy();
    }
}

export class Keeper extends Script {
    /** @attribute */
    pace = 10;
    #ticks = 0;
    trail = new Map();
    /** @type {unknown} */
    newest = null;

    update() {
        if (++this.#ticks % this.pace !== 0) return;
        this.newest = this.app.instantiate('spark');
        this.trail.set(this.#ticks, new Vec3(Math.random(), 0, 0));
    }
}
