import { Script } from 'rondo';
import { kLettering } from './common.mjs';

/** @import { Entity } from 'rondo' */

/** A chain ends when nothing has tumbled for so long. */
export const kChainSeconds = 2.5;

const kChainStep = 8, kScale = [1, 9 / 8, 5 / 4, 3 / 2, 5 / 3];

/** Pays for what tumbles, and more for each piece the longer the chain. It keeps the best total in the saves. */
export class Score extends Script {
    static scriptName = 'score';

    points = 0;

    best = 0;

    /** How many pieces have tumbled one after another. */
    chain = 0;

    /** Seconds until the chain ends. */
    fuse = 0;

    get multiplier() {
        return 1 + Math.floor(this.chain / kChainStep);
    }

    initialize() {
        this.app.on('tumbled', (/** @type {Entity} */ piece) => this.extendChain(piece));
        this.app.saves.on('load', ({ data }) => this.best = Number(data?.points) || 0);
        this.app.saves.load('best');
    }

    /** @param {number} dt */
    update(dt) {
        this.fuse = Math.max(this.fuse - dt, 0);
        if (this.fuse === 0) this.chain = 0;
    }

    /** @param {number} points @param {Entity} source Where they float up from. */
    award(points, source, size = 36) {
        this.points += points;
        this.app.hud.popup(`+${points}`, { entity: source, position: [0, 1, 0], size, ...kLettering });
    }

    /** Each piece counts once. @param {Entity} piece */
    extendChain(piece) {
        if (!piece.tags.has('standing')) return;
        piece.tags.remove('standing');
        this.chain++;
        this.fuse = kChainSeconds;
        this.award((piece.tags.has('grump') ? 100 : 10) * this.multiplier, piece, 20);
        const pitch = kScale[this.chain % kScale.length] * (this.multiplier > 1 ? 1 : 0.5);
        this.app.playSound('point', { volume: 0.2, pitch });
    }

    /** Keeps the total if it is the best so far, and says whether it is. */
    submit() {
        if (this.points <= this.best) return false;
        this.app.saves.save('best', { points: this.points });
        return true;
    }
}
