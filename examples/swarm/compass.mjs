import { math, Script } from 'rondo';
import { angleOf, nearestHive, partner } from './common.mjs';

/** @import { Entity, SpriteComponent } from 'rondo' */

const IN_VIEW = 26, RADIUS = 12;

/** Points the way to the nearest hive, when that is far off. */
export class Compass extends Script {
    static scriptName = 'compass';

    /** @attribute @type {Entity} */
    crew = this.entity;

    sprite = /** @type {SpriteComponent} */ (this.entity.sprite);

    postUpdate() {
        const { middle, shield } = partner(this.crew, 'crew'), way = nearestHive(this.app, middle)?.sub(middle);
        const isNeeded = way && way.length() > IN_VIEW && shield > 0;
        this.sprite.opacity = math.lerp(this.sprite.opacity, isNeeded ? 1 : 0, 0.1);
        if (!way) return;
        this.entity.setEulerAngles(0, 0, angleOf(way));
        this.entity.setPosition(way.normalize().mulScalar(RADIUS + Math.sin(this.app.frame / 8) / 2).add(middle));
    }
}
