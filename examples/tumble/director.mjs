import { Color, math, Script, Vec3 } from 'rondo';
import { clock, entityOf, kLettering, scriptOf, spawn } from './common.mjs';
import { kStages, kStarsPerStage } from './course.mjs';
import { Hero, kHearts } from './hero.mjs';
import { Menu } from './menu.mjs';
import { Score } from './score.mjs';

/** @import { Entity } from 'rondo' */

const kConfetti = ['#ffd23f', '#ff6a55', '#3fd8cf', '#ff8fc0', '#ffffff'].map((hex) => new Color().fromString(hex));

/** A win earns 10 points for each second that is left of these. */
const kParSeconds = 420;

/**
 * How the stage in play began. A module's variables outlast a restart.
 * @type {{ stage: number, points: number, seconds: number } | null}
 */
let checkpoint = null;

/** Tells the game from its title to its end. */
export class Director extends Script {
    static scriptName = 'director';

    stage = checkpoint?.stage ?? 0;

    seconds = checkpoint?.seconds ?? 0;

    stars = 0;

    get hero() {
        return scriptOf('hero', Hero);
    }

    get score() {
        return scriptOf('game', Score);
    }

    async initialize() {
        entityOf('abyss').collision?.on('triggerenter', (entity) => this.swallow(entity));
        this.app.on('star', () => this.collect());
        this.app.on('beaten', () => this.lose());
        const springs = kStages.map(({ spring }) => spring && spawn('spring', spring));
        this.hero.appear(kStages[this.stage].start);
        this.score.points = checkpoint?.points ?? 0;

        if (!checkpoint) await this.waitEvent(this.app, 'play');
        this.app.hud.widget('title').visible = false;
        this.app.hud.widget('status').visible = true;
        for (const spring of springs.slice(this.stage)) {
            await this.playStage();
            if (spring) await this.leaveBy(spring);
        }
        await this.win();
    }

    /** @param {number} dt */
    update(dt) {
        if (this.hero.mode === 'playing') this.seconds += dt;
    }

    async playStage() {
        const { stage, seconds, hero } = this;
        checkpoint = { stage, points: this.score.points, seconds };
        this.stars = 0;
        hero.haven.copy(kStages[stage].start);
        hero.facing.copy(Vec3.FORWARD);
        hero.mode = 'playing';
        this.announce(kStages[stage].name);
        while (this.stars < kStarsPerStage) await this.waitEvent(this.app, 'star');
        console.log(`Cleared ${kStages[stage].name}`);
    }

    /** @param {Entity} spring */
    async leaveBy(spring) {
        const { hero } = this;
        this.announce('To the spring!');
        spring.particlesystem?.play();
        while (hero.mode !== 'playing' || hero.entity.getPosition().distance(spring.getPosition()) > 1.6)
            await this.waitTicks();
        this.app.playSound('boing');
        await hero.fly(kStages[++this.stage].start);
    }

    collect() {
        const { hero } = this;
        if (hero.mode === 'beaten') return;
        this.stars++;
        this.score.award(500, hero.entity);
        hero.hearts = Math.min(hero.hearts + 1, kHearts);
        this.app.playSound('star', { pitch: 2 ** (this.stars / 6) });
        this.celebrate(hero.entity.getPosition(), 10);
    }

    /** @param {Vec3} place @param {number} count Of each colour. */
    celebrate(place, count) {
        for (const tint of kConfetti) this.app.burst('confetti', place, { tint, count });
    }

    /** Clears away what has gone over the edge. A star flies back by itself. @param {Entity} entity */
    swallow(entity) {
        if (!entity.tags.has('loose') || entity.tags.has('star')) return;
        this.app.fire('tumbled', entity);
        entity.destroy();
    }

    /** @param {string} text */
    announce(text) {
        this.app.hud.label('banner', text, { anchor: [0.5, 0.2], size: 64, seconds: 2.5, rise: 30, ...kLettering });
    }

    async lose() {
        console.log('Out of hearts');
        this.app.stopMusic({ fade: 0.5 });
        this.app.playSound('lose');
        await this.waitSeconds(1.5);
        scriptOf('game', Menu).end('All wound down', `Have another go at ${kStages[this.stage].name}.`, 'Try again');
    }

    async win() {
        const { hero, score } = this;
        checkpoint = null;
        hero.mode = 'posing';
        hero.facing.copy(Vec3.BACK);
        this.app.playSound('win');
        setInterval(() => {
            const place = new Vec3(math.random(-6, 4), math.random(2, 5), -4).add(hero.entity.getPosition());
            this.celebrate(place, 6);
        }, 200);
        await this.waitSeconds(3);

        const bonus = 10 * Math.max(kParSeconds - Math.floor(this.seconds), 0);
        score.points += bonus;
        const total = `${score.points} points: ${score.submit() ? 'a new best!' : `your best is ${score.best}`}`;
        console.log(`Won in ${clock(this.seconds)} with ${total}`);
        const detail = `${clock(this.seconds)} earns a bonus of ${bonus}\n${total}`;
        scriptOf('game', Menu).end('Every star!', detail, 'Play again');
    }
}
