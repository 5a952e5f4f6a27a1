// Nothing starts under an ancestor that a hook has switched off.
import { Script } from 'rondo';
import { log, make, plans, Probe } from './probe.mjs';

export class Main extends Script {
    initialize() {
        const top = make('Top', null), first = make('First', top, Probe), second = make('Second', top, Probe);
        make('Leaf', first, Probe);
        plans.set('First initialize', () => { top.enabled = false; });
        this.entity.addChild(top);
        log(second.enabled);
        top.enabled = true;
    }
}
