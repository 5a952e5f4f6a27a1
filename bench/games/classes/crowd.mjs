// The set-up and the proof of work of the script class benchmarks. It uses PlayCanvas's API alone, so that both
// engines run it; each brings its own clock and calls its own ticks.
//
//     const crowd = new Crowd(app, 'fall', 10000);
//     // Time `crowd.ticks` ticks of 1/60 s, and compare `crowd.check()`. Call `crowd.reset()` to go again.
import { Entity, registerScript } from 'playcanvas';
import { dropHeight } from './drop_height.mjs';
import { Fall, Rotator, Wave } from './scripts.mjs';

const height = (entity) => entity.getLocalPosition().y;

// For each class: about how many updates make a sample, how its fields start, and what each entity adds to the check.
const kinds = {
    fall: {
        type: Fall,
        updates: 500_000,
        start(script) {
            script.vy = 0;
        },
        figure: height,
    },
    rotator: {
        type: Rotator,
        updates: 500_000,
        start(script) {
            script.entity.setLocalEulerAngles(0, 0, 0);
        },
        figure: (entity) => -entity.forward.x,
    },
    wave: {
        type: Wave,
        updates: 50_000,
        start({ heights, speeds, entity }) {
            const peak = height(entity), last = heights.length - 1;
            for (let i = 0; i <= last; i++) heights[i] = peak * 2 * Math.min(i, last - i) / last;
            speeds.fill(0);
        },
        figure: height,
    },
};

// Clones carry registered scripts only.
for (const { type } of Object.values(kinds)) registerScript(type);

/** Entities under the root that each run one script. */
export class Crowd {
    /** `kind` is 'fall', 'rotator' or 'wave'. */
    constructor(app, kind, count) {
        this.app = app;
        this.kind = kinds[kind];
        /** How many ticks make a sample. Balls have not come to rest by the last, so the check depends on it. */
        this.ticks = Math.min(300, Math.max(5, Math.round(this.kind.updates / count)));
        this.template = this.create();
        this.entities = [];
        for (let i = 0; i < count; i++) {
            const entity = this.create();
            app.root.addChild(entity);
            this.entities.push(entity);
        }
        this.reset();
    }

    create() {
        const entity = new Entity('ball');
        entity.addComponent('script').create(this.kind.type);
        return entity;
    }

    /** Puts everything back as it was before the first tick. */
    reset() {
        this.entities.forEach((entity, i) => {
            entity.setLocalPosition(i % 100, dropHeight(i), Math.floor(i / 100));
            this.kind.start(entity.script.get(this.kind.type.scriptName));
        });
    }

    /** A sum that depends on every update of every entity since the last reset. */
    check() {
        return this.entities.reduce((sum, entity) => sum + this.kind.figure(entity), 0);
    }

    /** Clones, adds and destroys a scripted entity `times` times. Returns how many ran their script, then left. */
    churn(times) {
        const { template, app: { root } } = this, name = this.kind.type.scriptName;
        let done = 0;
        for (let i = 0; i < times; i++) {
            const copy = template.clone();
            root.addChild(copy);
            const ran = copy.script.get(name).enabled;
            copy.destroy();
            if (ran && copy.parent === null) done++;
        }
        return done;
    }
}
