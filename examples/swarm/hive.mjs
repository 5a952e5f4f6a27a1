import { Script, Vec3 } from 'rondo';
import { placeOf, proclaim } from './common.mjs';

/** @import { SpriteComponent, Widget } from 'rondo' */
/** @import { Crew } from './crew.mjs' */

const WARNING_SECONDS = 1.2, STALKING_SPEED = 1.6, FLEEING_SPEED = 6;

/** Wanders about its home, sends out raids, shows its wounds, and leaves a gift when it dies. */
export class Hive extends Script {
    static scriptName = 'hive';

    age = 0;
    roam = 0;
    /** @type {Crew | null} */
    crew = null;
    home = placeOf(this.entity);
    life = this.entity.components.Hive.life;
    isSwelling = false;
    /** @type {Widget} */
    bar = this.app.hud.add({
        kind: 'bar', entity: this.entity, position: [0, this.entity.components.Hive.radius * 1.6, 0],
        width: 32 * this.entity.components.Hive.radius, height: 7, max: this.life, color: '#ff5d9e',
    });

    initialize() {
        this.entity.on('raid', (anger) => this.raid(anger));
        this.on('destroy', () => this.bar.remove());
        this.app.burst('arrival', this.home);
        this.update(0);
    }

    /** @param {number} dt */
    update(dt) {
        const hive = this.entity.components.Hive;
        this.age += dt;
        hive.x = this.home.x + this.roam * Math.sin(this.age * 0.25);
        hive.y = this.home.y + this.roam * Math.sin(this.age * 0.5) / 3;
        this.entity.setPosition(hive.x, hive.y, 0);
        this.entity.setEulerAngles(0, 0, -20 * this.age);
        const beat = this.isSwelling ? 1.2 + 0.15 * Math.sin(this.age * 30) : 1 + 0.05 * Math.sin(this.age * 5);
        const size = hive.radius * Math.min(this.age * 2 + 0.01, beat);
        this.entity.setLocalScale(size, size, 1);

        this.showWounds(hive.life);
        if (hive.life <= 0) this.die();
    }

    /** @param {number} life */
    showWounds(life) {
        const sprite = /** @type {SpriteComponent} */ (this.entity.sprite);
        sprite.flash *= 0.8;
        if (life < this.life && sprite.flash < 0.04) {
            sprite.flash = 0.25;
            this.app.burst('sparks', this.entity.getPosition());
            this.app.playSound('zap', { position: this.entity, volume: 0.5, pitch: 1.5 - 0.7 * life / this.bar.max });
        }
        this.life = life;
        this.bar.value = Math.max(life, 0);
    }

    /** It gives a warning, and then a share of its brood goes for the ships. @param {number} anger */
    async raid(anger) {
        this.isSwelling = true;
        this.app.playSound('raid', { position: this.entity, refDistance: 30 });
        await this.waitSeconds(WARNING_SECONDS);
        this.isSwelling = false;
        this.entity.components.Hive.anger = anger;
        await this.waitSeconds(0.2);
        this.entity.components.Hive.anger = 0;
    }

    die() {
        const place = placeOf(this.entity);
        this.app.burst('blast', place);
        this.app.playSound('blast');
        this.app.shakeCamera(0.7, 0.5);
        this.app.instantiate('gift').setPosition(place);
        this.entity.destroy();
    }
}

/** A hive that stalks the ships from behind a ward, for as long as any other hive lives. Then it runs. */
export class Queen extends Hive {
    static scriptName = 'queen';

    ward = this.app.instantiate('ward');

    /** @param {number} dt */
    update(dt) {
        const hive = this.entity.components.Hive;
        if (hive.isWarded && this.app.query('Hive').length === 1) {
            hive.isWarded = false;
            this.ward.destroy();
            this.app.burst('arrival', this.home);
            proclaim(this.app, 'Her ward is down', 'Do not let her get away');
        }
        const goal = hive.isWarded && this.crew ? this.crew.middle
            : new Vec3(28 * Math.cos(this.age / 4), 13 * Math.sin(this.age / 2), 0);
        this.home.addScaled(goal.sub(this.home).normalize(), (hive.isWarded ? STALKING_SPEED : FLEEING_SPEED) * dt);
        if (hive.isWarded) this.ward.setPosition(this.home);
        super.update(dt);
    }
}
