import { Script } from 'rondo';

/** Every player's stick pushes the ball, and a spring keeps it near the crate. */
export class Kicker extends Script {
    kicks = 0;

    update() {
        const { rigidbody } = this.entity;
        const at = this.entity.getPosition();
        rigidbody.applyForce(-at.x, 0, -at.z);
        this.app.players.forEach((player, index) => {
            rigidbody.applyForce(player.axis('moveX'), 0, player.axis('moveZ'));
            if (!player.wasPressed('fire')) return;
            rigidbody.applyImpulse(0, at.y < 1 ? 1 + Math.random() : 0, 0);
            player.rumble(0.1);
            console.log(`kick ${++this.kicks} by ${index}`);
        });
    }
}
