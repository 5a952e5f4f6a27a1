// What a throw cuts short is done at the start of the next tick.
import { Script } from 'rondo';
import { log, make, plans, Probe } from './probe.mjs';

const fail = () => { throw new Error('planned'); };

export class Main extends Script {
    tick = 0;

    initialize() {
        this.top = make('Top', null, Probe);
        this.child = make('Child', this.top, Probe);
    }

    update() {
        log(`-- tick ${++this.tick}`);
        if (this.tick === 1) {
            plans.set('Top initialize', fail);
            this.entity.addChild(this.top);
        } else if (this.tick === 3) {
            plans.set('Top disable', fail);
            try {
                this.top.enabled = false;
            } catch {
                log(`caught, child enabled ${this.child.enabled}`);
            }
        } else if (this.tick === 5) {
            plans.set('Top destroy', fail);
            this.top.destroy();
        } else if (this.tick === 6) {
            log(this.entity.children.length);
            this.enabled = false;
        }
    }
}
