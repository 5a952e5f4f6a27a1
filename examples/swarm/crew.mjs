import { Script } from 'rondo';
import { partner, placeOf } from './common.mjs';

/** @import { Entity, Vec3 } from 'rondo' */

const FULL_SHIELD = 100, GIFT_SHIELD = 12, MENDING = 7, SECONDS_TO_MEND = 1.5;
const HARM_A_STING = 0.13, MOST_HARM_A_TICK = 0.24;
const KILLS_A_NOVA = 7000, NOVA_REACH = 14;

/** What the two ships share: a shield, and a nova that is charged by what they burn. */
export class Crew extends Script {
    static scriptName = 'crew';

    /** @attribute @type {Entity[]} */
    ships = [];
    /** @attribute @type {Entity} */
    tether = this.entity;

    shield = FULL_SHIELD;
    sinceHarm = SECONDS_TO_MEND;
    /** Between waves nothing stings, and the shield mends quickly. */
    isSafe = false;
    /** The count of kills at which the nova is ready. */
    novaAt = 0;

    get middle() {
        return placeOf(this.ships[0]).add(this.ships[1].getPosition()).mulScalar(0.5);
    }

    /** From 0 to 1. */
    get charge() {
        return 1 - Math.max(this.novaAt - this.entity.components.Census.kills, 0) / KILLS_A_NOVA;
    }

    initialize() {
        for (const ship of this.ships) ship.on('nova', () => this.spendNova(ship));
        this.app.on('gift', () => {
            this.mend(GIFT_SHIELD);
            partner(this.tether, 'tether').power += 0.1;
        });
    }

    /** After the systems, which count the stings. @param {number} dt */
    postUpdate(dt) {
        this.sinceHarm += dt;
        if (this.shield === 0) return;
        // The autopilot cannot dodge, so it is not held against the player.
        const manned = this.ships.filter((ship) => partner(ship, 'ship').isManned);
        for (const ship of this.isSafe ? [] : manned) {
            const harm = Math.min(HARM_A_STING * ship.components.Prey.stings, MOST_HARM_A_TICK);
            if (harm > 0) this.sting(ship, harm / manned.length);
        }
        if (this.shield === 0) this.fall();
        else if (this.isSafe) this.mend(3 * MENDING * dt);
        else if (this.sinceHarm > SECONDS_TO_MEND) this.mend(MENDING * dt);
    }

    /** @param {number} amount */
    mend(amount) {
        if (this.shield > 0) this.shield = Math.min(this.shield + amount, FULL_SHIELD);
    }

    /** @param {Entity} ship @param {number} harm */
    sting(ship, harm) {
        this.shield = Math.max(this.shield - harm, 0);
        this.sinceHarm = 0;
        ship.fire('stung', harm / MOST_HARM_A_TICK);
    }

    fall() {
        for (const lost of [...this.ships, this.tether]) {
            this.app.burst('blast', lost.getPosition());
            lost.enabled = false;
        }
        this.app.playSound('blast');
        this.app.shakeCamera(1.2, 0.8);
        this.app.fire('overrun');
    }

    /** @param {Entity} ship */
    spendNova(ship) {
        if (this.charge < 1 || this.isSafe) return;
        this.novaAt = this.entity.components.Census.kills + KILLS_A_NOVA;
        this.explode(placeOf(ship), NOVA_REACH);
    }

    /** @param {Vec3} place @param {number} reach */
    explode(place, reach) {
        const nova = this.app.instantiate('nova');
        nova.setPosition(place);
        partner(nova, 'nova').reach = reach;
        this.app.playSound('nova');
        this.app.shakeCamera(0.5, 0.6);
    }
}
