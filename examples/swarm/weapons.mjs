import { Script } from 'rondo';

/** @import { Entity } from 'rondo' */

const LONGEST_TETHER = 18;

/** The arc between the two ships, and the one thing that does a hive much harm. It snaps if they part too far. */
export class Tether extends Script {
    static scriptName = 'tether';

    /** @attribute @type {Entity[]} */
    ships = [];

    power = 1;

    update() {
        const [a, b] = this.ships.map((ship) => ship.getPosition().clone());
        const length = a.distance(b), holds = length < LONGEST_TETHER;
        const radius = 0.2 + 0.15 * this.power;
        Object.assign(this.entity.components.Blade,
            { ax: a.x, ay: a.y, bx: b.x, by: b.y, radius, toMotes: holds ? this.power : 0, toHives: holds ? 30 + 10 * this.power : 0 });

        this.entity.setPosition((a.x + b.x) / 2, (a.y + b.y) / 2, 0);
        this.entity.setEulerAngles(0, 0, Math.atan2(b.y - a.y, b.x - a.x) * 180 / Math.PI);
        this.entity.setLocalScale(Math.max(length, 0.01), 4.5 * radius, 1);
        this.entity.sprite.opacity = holds ? Math.min(1, 0.35 + (LONGEST_TETHER - length) / 4) : 0.06;
    }
}

/** A ring that grows, and leaves nothing alive inside it. */
export class Nova extends Script {
    static scriptName = 'nova';

    reach = 13;
    age = 0;

    /** @param {number} dt */
    update(dt) {
        const share = (this.age += dt) / (0.3 + this.reach / 45);
        if (share >= 1) return this.entity.destroy();
        const { x, y } = this.entity.getPosition();
        const radius = this.reach * share * (2 - share);
        Object.assign(this.entity.components.Blade, { ax: x, ay: y, bx: x, by: y, radius });
        this.entity.setLocalScale(radius, radius, 1);
        this.entity.sprite.opacity = 1 - share ** 3;
    }
}
