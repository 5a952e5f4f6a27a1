import { Script } from 'rondo';
import { angleOf, placeOf } from './common.mjs';

/** @import { Entity, SpriteComponent } from 'rondo' */

const LONGEST_TETHER = 20;

/** The arc between the two ships, and the one thing that does a hive much harm. It fails if they part too far. */
export class Tether extends Script {
    static scriptName = 'tether';

    /** @attribute @type {Entity[]} */
    ships = [];

    /** Each gift adds to it. */
    power = 1;
    sprite = /** @type {SpriteComponent} */ (this.entity.sprite);

    initialize() {
        this.update();
    }

    update() {
        const [a, b] = this.ships.map(placeOf), length = a.distance(b), holds = length < LONGEST_TETHER;
        const radius = 0.2 + 0.15 * this.power;
        Object.assign(this.entity.components.Blade, {
            ax: a.x, ay: a.y, bx: b.x, by: b.y, radius: holds ? radius : 0,
            toMotes: holds ? this.power : 0, toHives: holds ? 30 + 10 * this.power : 0,
        });

        this.entity.setPosition((a.x + b.x) / 2, (a.y + b.y) / 2, 0);
        this.entity.setEulerAngles(0, 0, angleOf(b.sub(a)));
        this.entity.setLocalScale(Math.max(length, 0.01), 4.5 * radius, 1);
        this.sprite.opacity = holds ? Math.min(1, 0.35 + (LONGEST_TETHER - length) / 4) : 0.08;
    }
}

/** A ring that grows, and leaves no mote alive inside it. */
export class Nova extends Script {
    static scriptName = 'nova';

    reach = 1;
    age = 0;
    sprite = /** @type {SpriteComponent} */ (this.entity.sprite);

    /** @param {number} dt */
    update(dt) {
        this.age += dt;
        const share = this.age / (0.3 + this.reach / 45);
        if (share >= 1) return this.entity.destroy();
        const { x, y } = this.entity.getPosition(), radius = this.reach * share * (2 - share);
        Object.assign(this.entity.components.Blade, { ax: x, ay: y, bx: x, by: y, radius });
        this.entity.setLocalScale(radius, radius, 1);
        this.sprite.opacity = 1 - share ** 3;
    }
}
