import { Script } from 'rondo';

/** Kicks the bodies, and makes their joints let go and take hold again. It logs when the mote is first lost. */
export class Shaker extends Script {
    static scriptName = 'shaker';

    ticks = 0;

    lost = false;

    update() {
        const bodies = this.app.root.children.filter((entity) => entity.rigidbody?.type === 'dynamic');
        const mote = bodies.find(({ name }) => name === 'mote')?.rigidbody;
        // A lost body is put back at rest, and is still awake.
        if (!this.lost && this.ticks > 0 && mote?.isActive() && mote.linearVelocity.length() === 0) {
            this.lost = true;
            console.log(`lost at tick ${this.ticks}`);
        }

        const entity = bodies[Math.floor(Math.random() * bodies.length)];
        if (++this.ticks % 50 === 0) entity.enabled = !entity.enabled;
        else if (this.ticks % 5 === 0) entity.rigidbody?.applyImpulse(3, 2, -4, 0.2, 0, 0.1);
    }
}
