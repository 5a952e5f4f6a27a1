import { Script, Vec3 } from 'rondo';
import { across, arc, below } from './common.mjs';

/** @import { Character, Entity } from 'rondo' */

export const kHearts = 3;

/** Runs, jumps, gets hurt and falls. It fires 'beaten' on the app. */
export class Hero extends Script {
    static scriptName = 'hero';

    hearts = kHearts;

    /** @type {'posing' | 'playing' | 'flying' | 'beaten'} */
    mode = 'posing';

    /** Seconds for which nothing can hurt him. */
    grace = 0;

    facing = new Vec3(0, 0, 1);

    /** Where he comes back after a fall. */
    haven = new Vec3();

    /** What he last stood on. @type {Entity | null} */
    footing = null;

    get character() {
        return /** @type {Character} */ (this.entity.character);
    }

    initialize() {
        this.entity.collision?.on('contact', ({ other, contacts }) => {
            if (!other.tags.has('spiky')) return;
            this.shove(contacts[0].point, 10);
            this.hurt();
        });
        this.app.on('blast', (/** @type {Vec3} */ centre, /** @type {number} */ radius) => {
            if (this.entity.getPosition().distance(centre) < 0.7 * radius) this.shove(centre, 7);
            this.entity.input.rumble(0.15, 0.5);
        });
    }

    /** @param {number} dt */
    update(dt) {
        this.grace = Math.max(this.grace - dt, 0);
        if (this.mode !== 'flying' && this.entity.getPosition().y < this.haven.y - 8) this.fall();
        if (this.mode !== 'playing') return this.character.move(Vec3.ZERO);

        const { input } = this.entity, intent = new Vec3(input.axis('moveX'), 0, input.axis('moveZ'));
        this.character.move(intent, input.wasPressed('jump'));
        if (intent.length() > 0.2) this.facing.copy(intent).normalize();
        if (this.character.grounded) this.tread();
    }

    /** Weighs down a seesaw, or remembers an island. */
    tread() {
        const hit = below(this.entity.getPosition(), 1.2);
        if (!hit) return;
        const ground = hit.entity, lever = hit.point.clone().sub(ground.getPosition());
        this.footing = ground;
        if (ground.tags.has('springy')) ground.rigidbody?.applyForce(new Vec3(0, -900, 0), lever);
        if (ground.tags.has('island')) this.haven.copy(ground.getPosition()).addScaled(lever, 0.7);
    }

    /** @param {Vec3} from @param {number} speed */
    shove(from, speed) {
        if (this.mode !== 'playing') return;
        this.character.velocity = across(from, this.entity.getPosition()).normalize().add(Vec3.UP).mulScalar(speed);
    }

    hurt() {
        if (this.grace > 0 || this.mode !== 'playing') return;
        this.grace = 2;
        this.app.playSound('ouch');
        this.app.shakeCamera(0.35, 0.4);
        this.entity.input.rumble(0.3);
        if (--this.hearts > 0) return;
        this.mode = 'beaten';
        this.app.fire('beaten');
    }

    fall() {
        this.grace = 0;
        this.hurt();
        this.appear(this.haven.clone().addScaled(Vec3.UP, 2.5));
    }

    /** @param {Vec3} position */
    appear(position) {
        this.entity.rigidbody?.teleport(position);
        this.character.velocity = Vec3.ZERO;
    }

    /** @param {Vec3} goal */
    async fly(goal) {
        this.mode = 'flying';
        this.facing.copy(Vec3.FORWARD);
        for (let ticks = 130; ticks > 0; ticks--) {
            this.character.velocity = arc(this.entity.getPosition(), goal, ticks / 60);
            await this.waitTicks();
        }
        this.character.velocity = Vec3.ZERO;
    }
}
