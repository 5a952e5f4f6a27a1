import { Script } from 'rondo';

/** Wanders about its home, shows its wounds, and leaves a gift when it dies. */
export class Hive extends Script {
    static scriptName = 'hive';

    age = 0;
    roam = 0;

    initialize() {
        this.home = this.entity.getPosition().clone();
        this.life = this.entity.components.Hive.life;
        this.bar = this.app.hud.add({
            kind: 'bar', entity: this.entity, position: [0, this.entity.components.Hive.radius + 1.2, 0],
            width: 56, height: 6, max: this.life, color: '#ff5d9e',
        });
        this.on('destroy', () => this.app.hud.remove(this.bar.id));
        this.app.burst('arrival', this.home);
        this.update(0);
    }

    /** @param {number} dt */
    update(dt) {
        const hive = this.entity.components.Hive, { sprite } = this.entity;
        this.age += dt;
        hive.x = this.home.x + this.roam * Math.sin(this.age * 0.25);
        hive.y = this.home.y + this.roam * Math.sin(this.age * 0.5) / 3;
        this.entity.setPosition(hive.x, hive.y, 0);
        this.entity.setEulerAngles(0, 0, -20 * this.age);
        const size = hive.radius * Math.min(this.age * 2 + 0.01, 1 + 0.05 * Math.sin(this.age * 5));
        this.entity.setLocalScale(size, size, 1);

        const isHurt = hive.life < this.life;
        if (isHurt && sprite.flash < 0.3) this.app.playSound('zap', { position: this.entity, volume: 0.5 });
        sprite.flash = isHurt && sprite.flash < 0.3 ? 0.8 : sprite.flash * 0.85;
        this.bar.value = Math.max(this.life = hive.life, 0);
        if (hive.life <= 0) this.die();
    }

    die() {
        const place = this.entity.getPosition();
        this.app.burst('blast', place);
        this.app.playSound('blast');
        this.app.shakeCamera(0.7, 0.5);
        this.app.instantiate('gift').setPosition(place);
        this.entity.destroy();
    }
}
