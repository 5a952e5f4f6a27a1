// Script classes that play Tumble in place of a person, and log each tick's input. routes.mjs adds them to the game.
import { Script, Vec3 } from 'rondo';
import { across, below, scriptOf } from '../../examples/tumble/common.mjs';
import { Director } from '../../examples/tumble/director.mjs';

/** @typedef {{ axes?: Record<string, number>, pressed?: string[], justPressed?: string[] }} Frame */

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

    /** Answers for the player from now on. */
    async takeOver() {
        Object.assign(Object.getPrototypeOf(this.app.players[0]), {
            axis: (/** @type {string} */ name) => this.frame.axes?.[name] ?? 0,
            isPressed: (/** @type {string} */ name) => this.frame.pressed?.includes(name) ?? false,
            wasPressed: (/** @type {string} */ name) => this.frame.justPressed?.includes(name) ?? false,
        });
        await this.waitTicks();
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

    /** Runs to a point, jumping gaps and whatever is in the way. @param {number} x @param {number} z */
    async run(x, z) {
        const goal = new Vec3(x, 0, z), { hero } = this.director;
        while (across(this.here, goal).length() > 0.6 && hero.mode === 'playing') {
            const frame = this.push('move', goal), threat = this.threat;
            const step = across(this.here, goal).normalize().mulScalar(0.8).add(this.here);
            const floor = below(step.addScaled(Vec3.UP, 1), 3);
            if (hero.character.grounded && (!floor || floor.point.y > this.here.y - 0.4)) await this.tap('jump', frame);
            else if (threat) await this.tap('fire', { axes: { ...frame.axes, ...this.push('aim', threat).axes } });
            await this.hold(frame, 3);
        }
    }

    /** Throws at a point until the stage has given so many stars. @param {number} x @param {number} z @param {number} stars */
    async bombard(x, z, stars) {
        while (this.director.stars < stars) {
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

    async initialize() {
        await this.takeOver();
        await this.hold({}, 30);
        await this.tap('start');
        await this.hold({}, 30);
        await this.meadow();
        await this.wobbleWay();
        await this.castle();
        console.log('done');
    }

    /** @param {number} x @param {number} z */
    async spring(x, z) {
        await this.hold({}, 5);
        await this.run(x, z);
        await this.until(() => this.director.hero.mode === 'playing');
    }

    async meadow() {
        await this.bombard(-1.5, -2, 1);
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
        await this.run(4, -60);
        await this.run(3.2, -61);
        await this.run(-1.2, -63.7);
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
        const swing = () => this.app.root.findByName('swing')?.getPosition().z ?? 0;
        await this.until(() => swing() < -108);
        await this.until(() => swing() > -106);
        await this.run(0, -104.5);
        await this.until(() => swing() < -110.3);
        await this.run(0, -116);
        await this.run(-3, -119);
        await this.bombard(-10, -121, 4);
        await this.spring(0, -121);
    }

    async castle() {
        await this.run(2.6, -170);
        await this.bombard(10, -173, 1);
        await this.run(2.6, -184);
        await this.run(2, -193);
        await this.run(0, -201);
        await this.run(0, -204);
        await this.bombard(0, -212, 2);
        await this.bombard(-4.7, -212, 3);
        await this.bombard(4.7, -212, 4);
    }
}

export class Lose extends Bot {
    static scriptName = 'lose';

    /** The scene starts again after a loss, and so does this. */
    static hasLost = false;

    async initialize() {
        if (Lose.hasLost) return console.log('done');
        await this.takeOver();
        await this.tap('start');
        await this.hold({}, 10);
        await this.tap('pause');
        await this.hold({ axes: { moveZ: 1 } }, 30);
        await this.tap('pause');
        while (this.director.hero.hearts > 0) await this.hold({ axes: { moveZ: 1 } });
        await this.hold({}, 120);
        Lose.hasLost = true;
        await this.tap('retry');
    }
}
