import { math, Script, Vec3 } from 'rondo';
import { scriptOf } from './common.mjs';
import { Hero } from './hero.mjs';

/** The hero's looks: it turns, squashes and picks a clip to suit what he does, and changes nothing in the game. */
export class Robot extends Script {
    static scriptName = 'robot';

    yaw = 180;

    /** Above 1 it is tall and thin. */
    stretch = 1;

    wasGrounded = true;

    /** Seconds since the last footfall, and the last throw. */
    since = { step: 0, toss: 1 };

    tossed = new Vec3();

    initialize() {
        this.entity.addComponent('anim').baseLayer.play('idle');
        this.app.on('toss', (/** @type {Vec3} */ way) => {
            this.tossed = way;
            this.since.toss = 0;
        });
    }

    /** @param {number} dt */
    postUpdate(dt) {
        const hero = scriptOf('hero', Hero), { grounded, velocity } = hero.character;
        this.since.step += dt;
        this.since.toss += dt;

        const clip = this.clipFor(hero), layer = this.entity.anim?.baseLayer;
        if (layer?.activeState !== clip) layer?.transition(clip, 0.08);
        if (clip === 'run' && this.since.step > 0.21) this.kickUpDust(2, 0.2);
        if (grounded && !this.wasGrounded) {
            this.stretch = 0.68;
            this.kickUpDust(9, 0.7);
        } else if (!grounded && this.wasGrounded && velocity.y > 5) {
            this.stretch = 1.3;
            this.app.playSound('jump', { volume: 0.6 });
        }
        this.wasGrounded = grounded;

        const { x, z } = clip === 'throw' ? this.tossed : hero.facing;
        this.yaw = math.lerpAngle(this.yaw, Math.atan2(-x, -z) * math.RAD_TO_DEG, 0.3) % 360;
        this.stretch = math.lerp(this.stretch, 1, 0.16);
        this.entity.setLocalEulerAngles(0, this.yaw, 0);
        this.entity.setLocalScale(this.stretch ** -0.5, this.stretch, this.stretch ** -0.5);
        if (this.entity.render) this.entity.render.enabled = hero.grace % 0.2 < 0.14;
    }

    /** @param {Hero} hero */
    clipFor({ mode, grace, character: { grounded, velocity } }) {
        if (mode === 'beaten' || grace > 1.4) return 'flail';
        if (!grounded && this.since.toss > 0.3) return 'jump';
        if (mode === 'posing') return 'cheer';
        if (this.since.toss <= 0.3) return 'throw';
        return velocity.length() > 0.5 ? 'run' : 'idle';
    }

    /** @param {number} count @param {number} volume */
    kickUpDust(count, volume) {
        this.since.step = 0;
        this.app.burst('dust', this.entity.getPosition(), { count });
        this.app.playSound('step', { volume, pitch: math.random(0.9, 1.2) });
    }
}
