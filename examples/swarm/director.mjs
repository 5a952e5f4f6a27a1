import { Script, Vec3 } from 'rondo';
import { Hive } from './hive.mjs';

/** @import { Entity } from 'rondo' */

/** Each hive is `[x, y, breed]`, and `brood` is how many motes each keeps in the air. */
const WAVES = [
    { name: 'Cut the hives with your tether', brood: 3000, life: 80, hives: [[-22, 6, 'Gnat'], [22, -6, 'Gnat']] },
    { name: 'Darts are faster than they look', brood: 4000, life: 130, roam: 5,
        hives: [[-28, -11, 'Dart'], [0, 15, 'Gnat'], [28, -11, 'Dart']] },
    { name: 'Beetles take a while to burn', brood: 5000, life: 170, roam: 5,
        hives: [[-27, 12, 'Beetle'], [27, 12, 'Gnat'], [-27, -12, 'Gnat'], [27, -12, 'Beetle']] },
    { name: 'They are everywhere', brood: 5600, life: 190, roam: 7,
        hives: [[-32, 0, 'Dart'], [32, 0, 'Dart'], [-14, 15, 'Beetle'], [14, 15, 'Gnat'], [-14, -15, 'Gnat'], [14, -15, 'Beetle']] },
    { name: 'The queen', brood: 8000, life: 220, roam: 9, hasQueen: true,
        hives: [[-29, 13, 'Dart'], [29, 13, 'Beetle'], [-29, -13, 'Beetle'], [29, -13, 'Dart']] },
];
const KILLS_PER_NOVA = 6000, MOST_HARM_A_TICK = 0.4;

/** Runs the waves, and keeps what the two ships share: a shield, a nova and the score. */
export class Director extends Script {
    static scriptName = 'director';

    /** @attribute @type {Entity[]} */
    ships = [];
    /** @attribute @type {Entity} */
    tether = this.entity;

    wave = 0;
    shield = 100;
    sinceHarm = 0;
    novaAt = 0;
    /** @type {'won' | 'lost' | null} */
    outcome = null;

    async initialize() {
        this.entity.components;         this.app.playMusic = this.app.playSound = () => {}; // TEMP
        this.app.on('nova', (ship) => this.spendNova(ship));
        this.app.on('gift', () => {
            this.shield = Math.min(this.shield + 12, 100);
            this.tether.script.tether.power += 0.15;
        });

        await this.until(() => this.app.players.some((player) => player.wasPressed('start')));
        this.app.hud.widget('title').visible = false;
        this.app.hud.widget('status').visible = true;
        this.app.playMusic('battle', { fade: 1.5 });
        for (const wave of WAVES) {
            await this.play(wave);
            if (this.outcome) return;
        }
        this.end('won', 'The swarm is gone');
    }

    /** @param {() => boolean} isTrue */
    async until(isTrue) {
        while (!isTrue()) await this.waitTicks(1);
    }

    /** @param {typeof WAVES[number]} wave */
    async play({ name, brood, life, roam = 0, hives, hasQueen }) {
        this.app.hud.widget('wave').text = `Wave ${++this.wave} of ${WAVES.length}`;
        this.app.hud.label('news', name, { anchor: [0.5, 0.22], size: 40, seconds: 3.5, rise: 20 });
        this.app.playSound('wave');
        await this.waitSeconds(1.5);
        for (const [x, y, breed] of hives) this.addHive(new Vec3(Number(x), Number(y), 0), roam, { breed, brood, life });
        if (hasQueen) this.addHive(new Vec3(), 2 * roam, { breed: 'Dart', brood: 18000, life: 1300, radius: 3.6 });

        await this.until(() => this.outcome !== null || this.app.query('Hive').length === 0);
        if (this.outcome) return;
        await this.waitSeconds(2.5); // With no hive to guard, what is left comes for the ships.
        if (!this.outcome) this.explode(this.tether, 110);
        await this.waitSeconds(3);
    }

    /** @param {Vec3} home @param {number} roam @param {object} settings */
    addHive(home, roam, settings) {
        const hive = this.app.instantiate('hive');
        hive.setPosition(home);
        hive.addComponent('Hive', settings);
        hive.addComponent('script').create(Hive, { properties: { roam } });
    }

    /** @param {Entity} ship */
    spendNova(ship) {
        const { kills } = this.entity.components.Census;
        if (kills < this.novaAt || this.wave === 0) return;
        this.novaAt = kills + KILLS_PER_NOVA;
        this.explode(ship, 13);
    }

    /** @param {Entity} at @param {number} reach */
    explode(at, reach) {
        const nova = this.app.instantiate('nova');
        nova.setPosition(at.getPosition());
        nova.script.nova.reach = reach;
        this.app.playSound('nova');
        this.app.shakeCamera(0.5, 0.6);
    }

    /** @param {number} dt */
    postUpdate(dt) {
        if (!this.outcome) this.takeStings(dt);
        const { motes, kills } = this.entity.components.Census, { hud } = this.app;
        if (kills > (this.kills ?? 0) && this.app.frame % 4 === 0)
            this.app.playSound('pop', { volume: Math.min(0.15 + (kills - this.kills) / 60, 0.7), pitch: 0.8 + Math.random() * 0.5 });
        this.kills = kills;

        hud.widget('shield').set({ value: Math.max(this.shield, 0), color: this.shield < 30 ? '#ff5d5d' : '#5df2c0' });
        hud.widget('charge').value = Math.max(1 - Math.max(this.novaAt - kills, 0) / KILLS_PER_NOVA, 0);
        hud.widget('chargeName').text = kills >= this.novaAt ? 'Nova ready' : 'Nova';
        hud.widget('count').text = `${grouped(motes)} in the swarm\n${grouped(kills)} burnt`;
        hud.widget('invite').visible = !this.outcome && !this.ships[1].script.ship.isManned;
    }

    /** @param {number} dt */
    takeStings(dt) {
        this.sinceHarm += dt;
        for (const ship of this.ships) {
            const { Prey } = ship.components;
            // The autopilot cannot dodge, so it is not held against the player.
            const harm = ship.script.ship.isManned ? Math.min(Prey.stings, MOST_HARM_A_TICK) : 0;
            Prey.stings = 0;
            if (harm === 0) continue;
            if (this.sinceHarm > 0.15) {
                this.app.playSound('sting', { position: ship });
                ship.input.rumble(0.1, harm);
            }
            this.app.shakeCamera(harm / 2, 0.15);
            ship.sprite.flash = 1;
            this.shield -= harm;
            this.sinceHarm = 0;
        }
        if (this.sinceHarm > 2) this.shield = Math.min(this.shield + 5 * dt, 100);
        if (this.shield > 0) return;
        for (const lost of [...this.ships, this.tether]) {
            this.app.burst('blast', lost.getPosition());
            lost.enabled = false;
        }
        this.end('lost', 'Overrun');
    }

    /** @param {'won' | 'lost'} outcome @param {string} words */
    end(outcome, words) {
        this.outcome = outcome;
        const { hud } = this.app, burnt = grouped(this.entity.components.Census.kills);
        hud.widget('verdict').text = words;
        hud.widget('tally').text = `${burnt} burnt, in ${this.wave} of ${WAVES.length} waves`;
        hud.widget('end').visible = true;
        this.app.playSound(outcome);
        this.app.playMusic('calm', { fade: 3 });
        console.log(`${words}: ${burnt} burnt`);
    }
}

/** 12345 as "12,345". @param {number} number */
const grouped = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ',');
