import { Script, Vec3, math } from 'rondo';

/** The entity's `character3d` does the running and jumping. This adds the rest. */
export class Hero extends Script {
    static scriptName = 'hero';

    home = new Vec3();

    /** In degrees. It starts by facing the camera. */
    heading = 180;

    wasGrounded = false;

    initialize() {
        this.home.copy(this.entity.getPosition());
    }

    /** @param {number} dt - The seconds in a tick. */
    update(dt) {
        if (!this.entity.character) return;
        const { grounded, velocity } = this.entity.character;
        if (this.wasGrounded && velocity.y > 0) this.app.playSound('jump');
        this.wasGrounded = grounded;

        const speed = Math.hypot(velocity.x, velocity.z);
        if (speed > 0.5) {
            const way = Math.atan2(-velocity.x, -velocity.z) * math.RAD_TO_DEG;
            this.heading = math.lerpAngle(this.heading, way, 12 * dt);
        }
        const waddle = grounded ? 1.5 * speed * Math.sin(this.app.frame / 3) : 0;
        const figure = this.entity.findByName('figure');
        figure?.setLocalEulerAngles(0, this.heading, 0);
        figure?.rotateLocal(0, 0, waddle);

        if (this.entity.getPosition().y < -12) {
            this.entity.setPosition(this.home);
            this.app.playSound('fall');
        }
    }
}
