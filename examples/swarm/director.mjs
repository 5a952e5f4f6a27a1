import { Script, Vec3 } from 'rondo';
import { grouped, partner, proclaim } from './common.mjs';
import { Hive, Queen } from './hive.mjs';
import { QUEEN, WAVES } from './waves.mjs';

/** @import { Crew } from './crew.mjs' */
/** @import { Wave } from './waves.mjs' */

const WHOLE_ARENA = 110;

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
        if (!this.outcome) this.seconds += dt;
    }

    /** @param {Wave} wave */
    async announce({ name, hint }) {
        this.app.hud.widget('wave').text = `Wave ${++this.wave} of ${WAVES.length}`;
        console.log(`Wave ${this.wave}: ${name}`);
        proclaim(this.app, name, hint);
        await this.waitSeconds(2);
    }

    /** Lasts until the hives are dead, or the ships are. @param {Wave} wave */
    async fight({ brood, life, roam, anger, raidEvery, hives, hasQueen }) {
        for (const [x, y, breed] of hives) this.addHive('hive', Hive, new Vec3(x, y, 0), roam, { breed, brood, life });
        if (hasQueen) this.addHive('queen', Queen, new Vec3(0, this.crew.middle.y > 0 ? -14 : 14, 0), 0, QUEEN);

        for (let second = 1; ; second++) {
            await this.waitSeconds(1);
            const living = this.app.query('Hive');
            if (this.outcome || living.length === 0) return;
            const raider = living[Math.floor(Math.random() * living.length)];
            if (raidEvery > 0 && second % raidEvery === 0) raider.fire('raid', anger);
        }
    }

    /** With no hive to guard, what is left comes for the ships. A great nova meets it. */
    async sweep() {
        this.crew.isSafe = true;
        await this.waitSeconds(1);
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
    async end(outcome) {
        this.outcome = outcome;
        await this.waitSeconds(0.2); // for the last of the dead to be counted
        const burnt = grouped(this.entity.components.Census.kills);
        this.app.fire('over', { won: outcome === 'won', wave: this.wave, seconds: Math.round(this.seconds), burnt });
    }
}
