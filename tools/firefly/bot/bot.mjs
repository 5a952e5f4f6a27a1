// A script class that plays Firefly in place of a person, and logs each tick's input. routes.mjs adds it to the game.
import { Script } from 'rondo';
import { hero } from './moves.mjs';
import * as plans from './plans.mjs';

/** @import { Move } from './moves.mjs' */

/** A change of scene makes a new bot, so these outlast it. @type {Move | undefined} */
let plan;
/** @type {string[]} */
let held = [];

/** @param {Move[]} moves @returns {Move} */
function* play(moves) {
    for (const move of moves) yield* move;
}

export class Bot extends Script {
    static scriptName = 'bot';
    static runsWhilePaused = true;

    /** @attribute @type {keyof typeof plans} */
    route = 'win';

    /** Tells what happens, for whoever writes the plan and the assertions. */
    initialize() {
        for (const event of ['checkpoint', 'hurt', 'lost', 'cleared'])
            this.app.on(event, () => console.log(`${event} at ${hero().x.toFixed(1)}, ${hero().y.toFixed(1)}`));
        this.app.on('cleared', () => {
            for (const ember of this.app.root.findByTag('ember').filter(({ enabled }) => enabled))
                console.log(`missed the ember at ${ember.getPosition()}`);
        });
    }

    /** Chooses the next tick's input, which is when behaviors hear of it. */
    postUpdate() {
        plan ??= play(plans[this.route]);
        const { done, value: pressed } = plan.next();
        if (done) return console.log('done');
        const frame = { pressed, justPressed: pressed.filter((action) => !held.includes(action)) };
        held = pressed;
        this.app.fire('keys', frame);
        console.log(JSON.stringify(frame));
    }
}
