import { KEY_W, Script, Vec3 } from 'rondo';

const WOBBLE = 0.25;

/** Circles its home, faster while a key is held. */
export class Drone extends Script {
    static scriptName = 'drone';

    /** @attribute */
    speed = 1;
    home = new Vec3();
    #angle = 0;

    initialize() {
        this.home.copy(this.entity.getLocalPosition());
    }

    update(dt) {
        const angle = this.#angle += this.speed * dt * (this.app.keyboard.isPressed(KEY_W) ? 2 : 1);
        const { x, y, z } = this.home;
        this.entity.setLocalPosition(x + Math.cos(angle), y + WOBBLE * Math.sin(angle), z);
    }
}
