import { Script } from 'rondo';

/** Drops what has fallen off the edge back in from above. */
export class Respawn extends Script {
    static scriptName = 'respawn';

    update() {
        if (this.entity.getPosition().y < -10) this.entity.setPosition(0, 6, 4);
    }
}
