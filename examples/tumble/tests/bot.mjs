// Script classes that play in place of a person, and log each tick's input. tools/tumble/routes.mjs attaches them.
import { Script, Vec3 } from 'rondo';
import { across, below, entityOf, scriptOf } from '../common.mjs';
import { Director } from '../director.mjs';

/** @typedef {{ axes?: Record<string, number>, pressed?: string[], justPressed?: string[] }} Frame */

/** A restart makes a new bot, which has nothing left to do. */
let hasPlayed = false;

class Bot extends Script {
    static runsWhilePaused = true;

    /** @type {Frame} */
    frame = {};

    state = '';

    get director() {
        return scriptOf('game', Director);
    }

    get here() {
        return this.director.hero.entity.getPosition();
    }

    /** Plays as far as the card that offers a restart. */
    async play() {}

    async initialize() {
        if (hasPlayed) return console.log('done');
        this.takeOver();
        await this.waitTicks();
        await this.play();
        hasPlayed = true;
        await this.tap('retry');
    }

    /** Answers for the player from now on. */
    takeOver() {
        Object.assign(Object.getPrototypeOf(this.app.players[0]), {
            axis: (/** @type {string} */ name) => this.frame.axes?.[name] ?? 0,
            isPressed: (/** @type {string} */ name) => this.frame.pressed?.includes(name) ?? false,
            wasPressed: (/** @type {string} */ name) => this.frame.justPressed?.includes(name) ?? false,
        });
    }

    /** @param {Frame} frame */
    async hold(frame, ticks = 1) {
        this.frame = frame;
        const state = `${this.director.hero.hearts} hearts, ${this.director.stars} stars`;
        if (state !== this.state) console.log(`${this.state = state} at ${this.here.clone().round()}`);
        for (let tick = 0; tick < ticks; tick++) console.log(JSON.stringify(frame));
        await this.waitTicks(ticks);
    }

    /** @param {string} action @param {Frame} [frame] */
    tap(action, frame) {
        return this.hold({ ...frame, pressed: [action], justPressed: [action] });
    }

    /** In quarters, which keeps a route short. @param {string} stick @param {Vec3} goal */
    push(stick, goal) {
        const way = across(this.here, goal).normalize().mulScalar(4).round().divScalar(4);
        return { axes: { [`${stick}X`]: way.x, [`${stick}Z`]: way.z } };
    }

    /** The grump that is about to bite, if any. */
    get threat() {
        return this.app.root.findByTag('grump').map((grump) => grump.getPosition())
            .find((place) => place.distance(this.here) < 7 && Math.abs(place.y - this.here.y) < 2);
    }

    /** Runs to a point, jumping gaps, the sweeper and whatever is in the way. @param {number} x @param {number} z */
    async run(x, z) {
        const goal = new Vec3(x, 0, z), { hero } = this.director;
        while (across(this.here, goal).length() > 0.6 && hero.mode === 'playing') {
            const frame = this.push('move', goal), threat = this.threat;
            const step = across(this.here, goal).normalize().mulScalar(0.8).add(this.here);
            const floor = below(step.addScaled(Vec3.UP, 1), 3);
            const swept = this.app.systems.rigidbody.overlapSphere(step, 2).includes(entityOf('sweeper'));
            const blocked = !floor || floor.point.y > this.here.y - 0.4 || swept;
            if (hero.character.grounded && blocked) await this.tap('jump', frame);
            else if (threat) await this.tap('fire', { axes: { ...frame.axes, ...this.push('aim', threat).axes } });
            await this.hold(frame, 3);
        }
    }

    /**
     * Throws at a point until the stage has given so many stars, or the throws run out.
     * @param {number} x @param {number} z @param {number} stars
     */
    async bombard(x, z, stars, throws = Infinity) {
        while (this.director.stars < stars && throws-- > 0) {
            await this.tap('fire', this.push('aim', this.threat ?? new Vec3(x, 0, z)));
            await this.hold({}, this.threat ? 34 : 50);
        }
    }

    /** @param {() => boolean} isTime */
    async until(isTime) {
        while (!isTime()) await this.hold({});
    }
}

export class Win extends Bot {
    static scriptName = 'win';

    async play() {
        await this.hold({}, 30);
        await this.tap('start');
        await this.hold({}, 30);
        await this.meadow();
        await this.wobbleWay();
        await this.fair();
        await this.castle();
        await this.hold({}, 240);
    }

    /** @param {number} x @param {number} z */
    async spring(x, z) {
        const { hero } = this.director;
        await this.hold({}, 5);
        await this.run(x, z);
        await this.until(() => hero.mode === 'flying');
        await this.until(() => hero.mode === 'playing');
    }

    async meadow() {
        await this.bombard(-1.9, -2, 1);
        await this.run(2, 2);
        await this.bombard(5, -4, 2);
        await this.run(1, -6);
        await this.run(0, -12);
        await this.run(0, -18);
        await this.run(-4.5, -21);
        await this.bombard(-12.5, -22, 3);
        await this.run(2, -22.5);
        await this.run(4.4, -22.5);
        await this.bombard(8, -22.5, 4);
        await this.spring(0, -26.5);
    }

    async wobbleWay() {
        await this.run(3.5, -60.5);
        await this.run(0, -63);
        await this.run(2, -59.5);
        await this.bombard(-2, -64, 1);
        await this.run(1, -66);
        await this.run(0, -68);
        await this.run(0, -92);
        await this.run(-4, -95);
        await this.bombard(-10, -96, 2);
        await this.run(4, -96);
        await this.bombard(11.5, -97, 3);
        await this.run(0, -100.3);
        const swing = () => entityOf('swing').getPosition().z;
        await this.until(() => swing() < -108);
        await this.until(() => swing() > -106);
        await this.run(0, -104.5);
        await this.until(() => swing() < -110.3);
        await this.run(0, -116);
        await this.run(-3, -119);
        await this.bombard(-10, -121, 4);
        await this.spring(0, -121);
    }

    async fair() {
        await this.tap('fire');
        await this.hold({}, 90);
        await this.run(0, -184);
        await this.bombard(0, -193.5, 1);
        await this.run(3, -190);
        await this.run(2, -197);
        await this.run(0, -202);
        for (const [index, [x, z]] of [[-7.5, -208], [7.5, -216], [-7.5, -224]].entries()) {
            await this.until(() => this.here.z < z + 4.5);
            await this.bombard(x, z, index + 2, 2);
        }
        await this.until(() => this.here.z < -229);
        await this.spring(0, -238.5);
    }

    async castle() {
        await this.run(2.6, -291);
        for (let count = 0; count < 3; count++) {
            await this.tap('fire', this.push('aim', new Vec3(8.5, 0, -293)));
            await this.hold({}, 34);
        }
        await this.run(2.6, -304);
        await this.run(2, -313);
        await this.run(0, -320);
        await this.bombard(0, -327, 4, 6);
        await this.run(0, -324);
        await this.bombard(0, -332, 2);
        await this.bombard(-4.7, -332, 3);
        await this.bombard(4.7, -332, 4);
    }
}

/** Clears the first stage, so that the restart is from a checkpoint. */
export class Lose extends Win {
    static scriptName = 'lose';

    async play() {
        await this.tap('start');
        await this.hold({}, 10);
        await this.tap('pause');
        await this.hold({ axes: { moveZ: 1 } }, 30);
        await this.tap('pause');
        await this.meadow();
        await this.bombard(-3.2, -65, 1, 2);
        while (this.director.hero.hearts > 0) await this.hold({ axes: { moveZ: 1 } });
        await this.hold({}, 120);
    }
}
