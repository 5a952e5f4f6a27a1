// What rolls and swings by itself.
import { math, Script, Vec3 } from 'rondo';
import { across, entityOf, spawn } from './common.mjs';

/** A spiked ball that rolls at the hero, if he is near. */
export class Grump extends Script {
    static scriptName = 'grump';

    chases = true;

    update() {
        const way = across(this.entity.getPosition(), entityOf('hero').getPosition());
        if (!this.chases || way.length() > 8.5) return;
        this.entity.rigidbody?.applyTorque(new Vec3().cross(Vec3.UP, way.normalize()).mulScalar(48));
    }
}

/** Drops grumps on the ramp while the hero is below it. */
export class Hatch extends Script {
    static scriptName = 'hatch';

    initialize() {
        setInterval(() => this.drop(), 1300);
    }

    drop() {
        const here = this.entity.getPosition(), ahead = entityOf('hero').getPosition().z - here.z;
        if (!math.between(ahead, 3, 32)) return;
        const grump = spawn('grump', here.clone().addScaled(Vec3.DOWN, 0.8)), script = grump.findScript(Grump);
        if (script) script.chases = false;
        if (grump.rigidbody) grump.rigidbody.linearVelocity = new Vec3(math.random(-4, 4), 0, 6);
        setTimeout(() => grump.destroy(), 12000);
    }
}

/** Keeps a pendulum going, by giving back its first speed at the bottom of each swing. */
export class Swing extends Script {
    static scriptName = 'swing';

    bottom = 0;

    speed = 0;

    initialize() {
        this.bottom = this.entity.getPosition().z;
        this.speed = this.entity.rigidbody?.linearVelocity.length() ?? 0;
    }

    update() {
        const body = this.entity.rigidbody;
        if (body && Math.abs(this.entity.getPosition().z - this.bottom) < 0.1)
            body.linearVelocity = body.linearVelocity.normalize().mulScalar(this.speed);
    }
}
