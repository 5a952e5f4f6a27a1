// The first enable always comes, just before initialize.
import { Script } from 'rondo';
import { make, Probe } from './probe.mjs';

class Early extends Probe {
    constructor(args) {
        super(args);
        this.once('enable', () => this.note('first enable'));
        this.once('state', (on) => this.note(`first state ${on}`));
    }
}

export class Main extends Script {
    initialize() { make('Live', this.entity, Early); }
}
