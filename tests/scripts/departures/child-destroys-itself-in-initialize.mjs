// Its siblings, and later subtrees, start as usual.
import { Script } from 'rondo';
import { make, plans, Probe } from './probe.mjs';

export class Main extends Script {
    initialize() {
        const top = make('Top', null);
        for (const name of ['First', 'Second', 'Third']) make(name, top, Probe);
        plans.set('First initialize', (script) => script.entity.destroy());
        this.entity.addChild(top);
        this.entity.addChild(make('Later', null, Probe));
    }
}
