import { Script } from 'rondo';
import { grouped, partner } from './common.mjs';

/** @import { Crew } from './crew.mjs' */

const LOW_SHIELD = 30;

/** Tells the players how things stand, in the HUD and in sound. */
export class Gauges extends Script {
    static scriptName = 'gauges';

    kills = 0;
    wasCharged = true;

    postUpdate() {
        if (this.app.frame % 6 !== 0) return;
        /** @type {Crew} */
        const crew = partner(this.entity, 'crew');
        this.showShield(crew);
        this.showCharge(crew.charge);
        this.showCensus();

        const idle = crew.ships.find((ship) => !partner(ship, 'ship').isManned);
        this.app.hud.widget('invite').text = idle ? `The ${idle.name} ship flies itself, until a player moves it` : '';
    }

    /** @param {Crew} crew */
    showShield({ shield, sinceHarm }) {
        const isLow = shield < LOW_SHIELD, { hud } = this.app;
        hud.widget('shield').set({ value: shield, color: isLow ? '#ff5d5d' : '#5df2c0' });
        const pain = Math.max(1 - 2 * sinceHarm, isLow ? 0.7 : 0) * (1 - shield / 120);
        hud.widget('pain').opacity += (pain - hud.widget('pain').opacity) / 2;
        if (isLow && shield > 0 && this.app.frame % 42 === 0) this.app.playSound('alarm');
    }

    /** @param {number} charge */
    showCharge(charge) {
        const isCharged = charge === 1;
        this.app.hud.widget('charge').set({ value: charge, color: isCharged ? '#d8f0ff' : '#4a80d0' });
        this.app.hud.widget('chargeName').text = isCharged ? 'Nova ready' : 'Nova';
        if (isCharged && !this.wasCharged) this.app.playSound('ready');
        this.wasCharged = isCharged;
    }

    showCensus() {
        const { motes, kills } = this.entity.components.Census;
        this.app.hud.widget('motes').text = grouped(motes);
        this.app.hud.widget('kills').text = `${grouped(kills)} burnt`;
        const volume = Math.min(0.15 + (kills - this.kills) / 200, 0.6);
        if (kills > this.kills) this.app.playSound('pop', { volume, pitch: 0.8 + kills % 10 / 20 });
        this.kills = kills;
    }
}
