import { Script } from 'playcanvas';
import { make, overhear, show } from './stage.mjs';

export class Main extends Script {
    ticks = 0;

    initialize() {
        this.zone = overhear(make(this.entity, 'zone', [0, 0, 0], { halfExtents: [4, 4, 4] }));
        overhear(make(this.entity, 'unnoticed zone', [0, 3, 0], {}));
        overhear(make(this.entity, 'unnoticed wall', [3, 0, 0], {}, {}));
        this.ball = make(this.entity, 'ball', [20, 0, 0], { type: 'sphere' }, { type: 'dynamic' });
        this.lift = make(this.entity, 'lift', [30, 0, 0], {}, { type: 'kinematic' });
        for (const event of ['triggerenter', 'triggerleave', 'collisionstart', 'collisionend']) {
            this.ball.rigidbody.on(event, (other) => show('ball', event, other));
        }
    }

    update() {
        show('update', ++this.ticks);
        if (this.ticks === 1) this.ball.rigidbody.teleport(0, 0, 0);
        if (this.ticks === 3) this.zone.setPosition(30, 0, 0);
        if (this.ticks === 4) this.lift.rigidbody.enabled = false;
        if (this.ticks === 5) this.lift.rigidbody.enabled = true;
        if (this.ticks === 6) this.zone.collision.enabled = false;
        if (this.ticks === 7) this.zone.collision.enabled = true;
        if (this.ticks === 8) this.lift.destroy();
    }
}
