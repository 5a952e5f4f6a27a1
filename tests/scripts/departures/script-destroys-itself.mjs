// this.destroy() ends one script, and a class's own destroy method is left alone.
import { Script } from 'rondo';
import { log, make, plans, Probe } from './probe.mjs';

class Own extends Script {
    initialize() { this.on('destroy', () => log('Own destroy')); }
    destroy() { log('its own method'); }
}

export class Main extends Script {
    initialize() {
        plans.set('E postInitialize', (script) => script.destroy());
        const e = make('E', this.entity, Probe, Own);
        e.script.own.destroy();
        log(e.script.has('probe'), e.script.destroy('own'), e.enabled);
    }
}
