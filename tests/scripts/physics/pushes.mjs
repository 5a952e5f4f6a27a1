import { Quat, Script, Vec3 } from 'playcanvas';
import { make, show } from './stage.mjs';

const PUSHES = [
    (body) => body.applyImpulse(2, 4, 6),
    (body) => body.applyImpulse(new Vec3(1, 0, 0), new Vec3(0, 0.2, 0)),
    (body) => body.applyImpulse(0, 0, 1, 0.2, 0, 0),
    (body) => body.applyTorqueImpulse(0, 0.2, 0),
    (body) => body.applyTorqueImpulse(new Vec3(0.2, 0, 0)),
    (body) => body.applyForce(120, 0, 0),
    (body) => body.applyForce(new Vec3(0, 120, 0), new Vec3(0.1, 0, 0)),
    (body) => body.applyForce(0, 120, 0, 0, 0, 0.1),
    (body) => body.applyTorque(0, 0, 12),
    (body) => body.applyTorque(new Vec3(12, 0, 0)),
    (body) => body.angularVelocity = new Vec3(0, 1, 0),
    (body) => {
        Object.assign(body, { linearDamping: 0.9, angularDamping: 0.5 });
        body.linearVelocity = new Vec3(1.5, 0, 0);
        body.angularVelocity = new Vec3(0, 2, 0);
    },
    (body) => {
        Object.assign(body, { linearFactor: new Vec3(1, 0, 1), angularFactor: Vec3.ZERO });
        body.applyImpulse(2, 2, 2, 1, 0, 0);
    },
    (body) => {
        body.mass = 8;
        body.applyImpulse(2, 0, 0);
    },
    (body) => body.teleport(0, 50, 0),
    (body) => body.teleport(0, 60, 0, 0, 45, 0),
    (body) => body.teleport(new Vec3(0, 70, 0), new Vec3(30, 0, 0)),
    (body) => body.teleport(new Vec3(0, 80, 0), new Quat().setFromEulerAngles(0, 0, 20)),
];

export class Main extends Script {
    ticks = 0;

    initialize() {
        this.app.systems.rigidbody.gravity.set(0, 0, 0);
        this.balls = PUSHES.map((_, i) =>
            make(this.entity, `${i}`, [3 * i, 0, 0], { type: 'sphere' }, { type: 'dynamic', mass: 2 }));
    }

    update() {
        if (++this.ticks === 2) this.balls.forEach((ball, i) => PUSHES[i](ball.rigidbody));
        if (this.ticks !== 2 && this.ticks !== 8) return;
        for (const ball of this.balls) {
            show(ball, ball.rigidbody.linearVelocity, ball.rigidbody.angularVelocity);
            // PlayCanvas shows a moving body where it was a step ago.
            if (this.ticks === 2 && Number(ball.name) >= 14) show(ball.getPosition(), ball.up);
        }
    }
}
