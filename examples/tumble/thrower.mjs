import { Script, Vec2, Vec3 } from 'rondo';
import { across, arc, below, entityOf, kSolid, scriptOf, spawn } from './common.mjs';
import { Hero } from './hero.mjs';

const kReach = 9.5, kReloadSeconds = 0.55;

/** @param {number} distance */
const flightSeconds = (distance) => 0.2 + 0.05 * distance;

/** Aims and throws the hero's bombs: at the mouse if that is in use, and otherwise at the best target ahead. */
export class Thrower extends Script {
    static scriptName = 'thrower';

    mark = new Vec3();

    reload = 0;

    usesMouse = false;

    pointer = new Vec2();

    /** @param {number} dt */
    update(dt) {
        const { input } = this.entity, hero = scriptOf('hero', Hero), sight = entityOf('sight');
        sight.enabled = hero.mode === 'playing';
        if (!sight.enabled) return;

        const pointer = input.pointer ?? this.pointer;
        if (input.isPressed('lob') || !pointer.equals(this.pointer)) this.usesMouse = true;
        if (input.isPressed('fire')) this.usesMouse = false;
        this.pointer = pointer;
        this.mark = (this.usesMouse && this.underPointer()) || this.ahead(hero.facing);

        const ground = below(this.mark.clone().addScaled(Vec3.UP, 0.1), 6)?.point ?? this.mark;
        sight.setPosition(new Vec3().lerp(sight.getPosition(), ground.clone().addScaled(Vec3.UP, 0.08), 0.4));
        sight.rotate(0, 90 * dt, 0);

        this.reload -= dt;
        if (this.reload <= 0 && (input.isPressed('fire') || input.isPressed('lob'))) this.toss();
    }

    underPointer() {
        const here = this.entity.getPosition(), level = this.entity.input.aim(here.y - 0.7);
        if (!level) return null;
        const point = this.app.systems.rigidbody.raycastFirst(entityOf('camera').getPosition(), level, kSolid)?.point;
        const way = (point ?? level).clone().sub(here);
        return way.mulScalar(Math.min(kReach / way.length(), 1)).add(here);
    }

    /** @param {Vec3} facing */
    ahead(facing) {
        const { input } = this.entity, here = this.entity.getPosition();
        const stick = new Vec3(input.axis('aimX'), 0, input.axis('aimZ'));
        const heading = stick.length() > 0.3 ? stick.normalize() : facing;
        let mark = here.clone().addScaled(heading, 6).addScaled(Vec3.DOWN, 0.7), best = 0;
        for (const target of this.app.root.findByTag('target')) {
            const way = across(here, target.getPosition()), distance = here.distance(target.getPosition());
            const merit = (way.normalize().dot(heading) - 0.8) * (target.tags.has('grump') ? 4 : 1) / (3 + distance);
            if (distance >= kReach || merit <= best) continue;
            best = merit;
            mark = target.getPosition().clone();
            if (target.rigidbody) mark.addScaled(target.rigidbody.linearVelocity, flightSeconds(distance));
        }
        return mark;
    }

    toss() {
        this.reload = kReloadSeconds;
        const hand = this.entity.getPosition().clone().addScaled(Vec3.UP, 0.8), { rigidbody } = spawn('bomb', hand);
        if (!rigidbody) return;
        rigidbody.linearVelocity = arc(hand, this.mark, flightSeconds(hand.distance(this.mark)));
        rigidbody.angularVelocity = new Vec3(-9, 0, 4);
        this.app.playSound('toss');
        this.app.fire('toss', across(hand, this.mark));
    }
}
