import { Color, math, Script, Vec3 } from 'rondo';
import { entityOf, pick, scriptOf, spawn } from './common.mjs';
import { kStages, kStarsPerStage, kTips } from './course.mjs';
import { Hero, kHearts } from './hero.mjs';
import { Menu } from './menu.mjs';

/** @import { Entity } from 'rondo' */

const kLettering = { bold: true, color: '#fff3dc', outline: '#3a2450' };
const kConfetti = ['#ffd23f', '#ff6a55', '#3fd8cf', '#ff8fc0', '#ffffff'].map((hex) => new Color().fromString(hex));

/**
 * How the stage in play began. A module's variables outlast a restart.
 * @type {{ stage: number, points: number, seconds: number } | null}
 */
let checkpoint = null;

/** Tells the game from its title to its end, and keeps the score. */
export class Director extends Script {
    static scriptName = 'director';

    stage = checkpoint?.stage ?? 0;

    points = checkpoint?.points ?? 0;

    seconds = checkpoint?.seconds ?? 0;

    stars = 0;

    get hero() {
        return scriptOf('hero', Hero);
    }

    async initialize() {
        entityOf('abyss').collision?.on('triggerenter', (entity) => this.swallow(entity));
        this.app.on('star', () => this.collect());
        this.app.on('beaten', () => this.lose());
        const springs = kStages.map(({ spring }) => spring && spawn('spring', spring));
        this.hero.appear(kStages[this.stage].start);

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
        const { hud } = this.app, { hearts, mode, entity } = this.hero;
        if (mode === 'playing') this.seconds += dt;
        hud.widget('hearts').text = '♥'.repeat(hearts);
        hud.widget('stars').text = '★'.repeat(this.stars);
        hud.widget('points').text = this.points;
        const tip = this.stars < kStarsPerStage && kTips.find(({ near }) => near.distance(entity.getPosition()) < 4.5);
        hud.widget('tip').visible = Boolean(tip);
        if (tip) hud.widget('tipText').text = tip.text;
    }

    async playStage() {
        const { stage, points, seconds, hero } = this;
        checkpoint = { stage, points, seconds };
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
        this.stars++;
        this.points += 500;
        if (hero.mode !== 'beaten') hero.hearts = Math.min(hero.hearts + 1, kHearts);
        this.app.playSound('star', { pitch: 2 ** (this.stars / 6) });
        this.app.hud.popup('+500', { entity: hero.entity, position: [0, 1.4, 0], size: 36, ...kLettering });
        for (const tint of kConfetti) this.app.burst('confetti', hero.entity.getPosition(), { tint, count: 10 });
    }

    /** Whatever goes over the edge is worth points. @param {Entity} entity */
    swallow(entity) {
        if (!entity.tags.has('loose') || entity.tags.has('star')) return;
        if (this.hero.mode === 'playing' && entity.findScript('grump')?.chases !== false) {
            this.points += entity.tags.has('grump') ? 100 : 10;
            this.app.playSound('point', { volume: 0.3, pitch: pick([1, 9 / 8, 4 / 3, 3 / 2]) });
        }
        entity.destroy();
    }

    /** @param {string} text */
    announce(text) {
        this.app.hud.label('banner', text, { anchor: [0.5, 0.22], size: 64, seconds: 2.5, rise: 30, ...kLettering });
    }

    async lose() {
        console.log('Out of hearts');
        this.app.stopMusic({ fade: 0.5 });
        this.app.playSound('lose');
        await this.waitSeconds(1.5);
        scriptOf('game', Menu).end('All wound down', `Have another go at ${kStages[this.stage].name}.`, 'Try again');
    }

    async win() {
        const { hero } = this, seconds = Math.round(this.seconds), bonus = 10 * Math.max(360 - seconds, 0);
        checkpoint = null;
        this.points += bonus;
        console.log(`Won in ${seconds} s with ${this.points} points`);
        hero.mode = 'posing';
        hero.facing.copy(Vec3.BACK);
        this.app.playSound('win');
        setInterval(() => {
            const place = new Vec3(math.random(-6, 4), math.random(2, 5), -4).add(hero.entity.getPosition());
            this.app.burst('confetti', place, { tint: pick(kConfetti) });
        }, 200);
        await this.waitSeconds(3);
        const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
        scriptOf('game', Menu).end('Every star!', `${time} earns a bonus of ${bonus}\n${this.points} points`, 'Play again');
    }
}
