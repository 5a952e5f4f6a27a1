import { Script } from 'rondo';
import { clock, entityOf, scriptOf } from './common.mjs';
import { kStages, kStarsPerStage, kTips } from './course.mjs';
import { Director } from './director.mjs';
import { kChainSeconds } from './score.mjs';

/** @import { Vec3 } from 'rondo' */

/** What shows at each edge of the screen when the next goal is beyond it. */
const kSigns = {
    left: { text: '◀ ★', anchor: [0, 0.5] },
    right: { text: '★ ▶', anchor: [1, 0.5] },
    behind: { text: '★\n▼', anchor: [0.5, 0.9] },
};

/** Keeps the HUD of game.json up to date, and changes nothing in the game. */
export class Status extends Script {
    static scriptName = 'status';

    postUpdate() {
        const { hud } = this.app, director = scriptOf('game', Director), { hero, score, stars, seconds } = director;
        hud.widget('hearts').text = '♥'.repeat(hero.hearts);
        hud.widget('stars').text = '★'.repeat(stars);
        hud.widget('points').text = score.points;
        hud.widget('clock').text = clock(seconds);
        hud.widget('best').set({ visible: score.best > 0, text: `Best: ${score.best}` });

        const { chain, multiplier, fuse } = score;
        hud.widget('chain').visible = chain > 2;
        hud.widget('chainText').text = `${chain} tumbled${multiplier > 1 ? `  ×${multiplier}` : '!'}`;
        hud.widget('chainFuse').value = fuse / kChainSeconds;

        const here = hero.entity.getPosition(), playing = hero.mode === 'playing';
        const tip = playing && stars < kStarsPerStage && kTips.find(({ near }) => near.distance(here) < 4.5);
        hud.widget('tip').visible = Boolean(tip);
        if (tip) hud.widget('tipText').text = tip.text;

        const sign = playing && signFor(this.goal(director));
        hud.widget('sign').set({ visible: Boolean(sign), ...sign });
    }

    /** The stage's first star that is still on its tower, and after the last, its spring. @param {Director} director */
    goal({ stage, stars }) {
        const { start, spring } = kStages[stage];
        if (stars === kStarsPerStage) return spring;
        return this.app.root.findByTag('perched').map((star) => star.getPosition()).find(({ z }) => z < start.z);
    }
}

/** Gives nothing if the goal is in view. @param {Vec3} [goal] */
function signFor(goal) {
    if (!goal) return undefined;
    const eye = entityOf('camera').getPosition(), depth = eye.z - goal.z, aside = goal.x - eye.x;
    if (depth < 5) return kSigns.behind;
    if (Math.abs(aside) > 0.85 * depth) return aside < 0 ? kSigns.left : kSigns.right;
    return undefined;
}
