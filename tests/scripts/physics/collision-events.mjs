import { Script, Vec3 } from 'playcanvas';
import { make, overhear, show } from './stage.mjs';

export class Main extends Script {
    ticks = 0;

    initialize() {
        overhear(make(this.entity, 'floor', [0, -0.5, 0], { halfExtents: [5, 0.5, 5] }, {}));
        this.ball = overhear(make(this.entity, 'ball', [1, 0.499, 2], { type: 'sphere' }, { type: 'dynamic' }));
        this.ball.rigidbody.once('collisionstart', ({ contacts }) => {
            const [{ point, pointOther, localPoint, localPointOther, normal, impulse }] = contacts;
            show(contacts.length, point, pointOther, localPoint, localPointOther, normal, impulse >= 0);
        });
        this.app.systems.rigidbody.once('contact', ({ a, b, pointA, localPointA, localPointB, normal }) =>
            show('world', a, b, pointA, localPointA, localPointB, normal));
    }

    update() {
        show('update', ++this.ticks);
        if (this.ticks === 3) this.ball.rigidbody.teleport(0, 9, 0);
        if (this.ticks === 4) this.ball.rigidbody.teleport(new Vec3(0, 0.499, 0));
        if (this.ticks === 5) this.ball.enabled = false;
        if (this.ticks === 6) this.ball.enabled = true;
        if (this.ticks === 7) this.ball.destroy();
    }

    postUpdate() {
        show('postUpdate');
    }
}
