import { Script, Vec3 } from 'rondo';
import { Hive, Queen } from './hive.mjs';
import { grouped, partner } from './common.mjs';
import { QUEEN, WAVES } from './waves.mjs';

/** @import { Crew } from './crew.mjs' */
/** @import { Wave } from './waves.mjs' */

const RAID_EVERY = 9, WHOLE_ARENA = 110;

/** Runs the waves one after another, as a function that waits. */
export class Director extends Script {
    static scriptName = 'director';

    wave = 0;
    seconds = 0;
    /** @type {'won' | 'lost' | null} */
    outcome = null;

    /** @returns {Crew} */
    get crew() {
        return partner(this.entity, 'crew');
    }

    async initialize() {
        this.app.once('overrun', () => this.end('lost'));
        for (const wave of WAVES) {
            await this.announce(wave);
            await this.fight(wave);
            if (this.outcome) return;
            await this.sweep();
        }
        this.end('won');
    }

    /** @param {number} dt */
    update(dt) {
        this.seconds += dt;
    }

    /** @param {Wave} wave */
    async announce({ name, hint }) {
        const { hud } = this.app, news = { anchor: [0.5, 0.2], seconds: 4.5, rise: 16, outline: '#0b0820' };
        hud.widget('wave').text = `Wave ${++this.wave} of ${WAVES.length}`;
        hud.label('news', name, { ...news, size: 52, bold: true });
        hud.label('hint', hint, { ...news, size: 24, y: 64 });
        console.log(`Wave ${this.wave}: ${name}`);
        this.app.playSound('wave');
        await this.waitSeconds(2);
    }

    /** Lasts until the hives are dead, or the ships are. @param {Wave} wave */
    async fight({ brood, life, roam, anger, hives, hasQueen }) {
        for (const [x, y, breed] of hives) this.addHive('hive', Hive, new Vec3(x, y, 0), roam, { breed, brood, life });
        if (hasQueen) this.addHive('queen', Queen, new Vec3(0, this.crew.middle.y > 0 ? -14 : 14, 0), 0, QUEEN);

        const raids = setInterval(() => {
            const living = this.app.query('Hive'), raider = living[Math.floor(Math.random() * living.length)];
            if (raider && anger > 0 && !this.outcome) raider.fire('raid', anger);
        }, 1000 * RAID_EVERY);
        while (!this.outcome && this.app.query('Hive').length > 0) await this.waitTicks(6);
        clearInterval(raids);
    }

    /** With no hive to guard, what is left comes for the ships. A great nova meets it. */
    async sweep() {
        this.crew.isSafe = true;
        await this.waitSeconds(1.5);
        this.crew.explode(this.crew.middle, WHOLE_ARENA);
        await this.waitSeconds(3);
        this.crew.isSafe = false;
    }

    /**
     * @param {string} template @param {typeof Hive} Type @param {Vec3} home @param {number} roam
     * @param {Record<string, unknown>} values Those of its `Hive` component.
     */
    addHive(template, Type, home, roam, values) {
        const hive = this.app.instantiate(template);
        hive.setPosition(home);
        hive.addComponent('Hive', values);
        hive.addComponent('script').create(Type, { properties: { roam, crew: this.crew } });
    }

    /** @param {'won' | 'lost'} outcome */
    end(outcome) {
        this.outcome = outcome;
        const burnt = grouped(this.entity.components.Census.kills);
        this.app.fire('over', { won: outcome === 'won', wave: this.wave, seconds: Math.round(this.seconds), burnt });
    }
}
