// The names of sound that the module 'rondo' exports. All the rest is loaded when a game first uses it.
import { App } from '../app.mjs';
import { Component } from '../appearance/component.mjs';
import { registerComponentKind } from '../component_kinds.mjs';
import { EventHandler } from '../events.mjs';
import { need } from '../late.mjs';
import { natives } from '../natives.mjs';
import { PARTS } from '../symbols.mjs';

export const SOUND = 'sound/index.mjs';
export const DISTANCE_LINEAR = 'linear', DISTANCE_INVERSE = 'inverse', DISTANCE_EXPONENTIAL = 'exponential';

/** @returns {typeof import('./index.mjs').offer} */
export const loadSound = () => need(SOUND);

// The objects that scripts get are of subclasses.
export class SoundComponent extends Component {}
export class AudioListenerComponent extends Component {}
export class SoundSlot extends EventHandler {}
export class SoundInstance extends EventHandler {}

const events = {
    EVENT_PLAY: 'play', EVENT_PAUSE: 'pause', EVENT_RESUME: 'resume', EVENT_STOP: 'stop', EVENT_END: 'end',
};
for (const type of [SoundComponent, SoundSlot, SoundInstance]) Object.assign(type, events);

/** What an asset of type 'audio' turns into. */
export class Sound {
    /** @param {number} duration In seconds. */
    constructor(duration) {
        this.duration = duration;
    }
}

// These are only names to list.
export class AudioHandler {}
export class AudioListenerComponentSystem {}
export class SoundComponentSystem {}
export class SoundManager {}

['sound', 'audiolistener'].forEach((name, index) => {
    const id = natives.soundIds()[index], kind = () => need(SOUND).kinds[name];
    registerComponentKind(name, {
        get: (entity) => entity[PARTS]?.[name] ?? (natives.hasComponent(entity, id) ? kind().find(entity) : undefined),
        add: (entity, options) => kind().add(entity, options),
        remove: (entity, component, ending) => kind().remove(entity, component, ending),
    });
});

for (const name of /** @type {const} */ (['playSound', 'playMusic', 'stopMusic'])) {
    const value = (/** @type {any} */ first, /** @type {any} */ second) => loadSound().system[name](first, second);
    Object.defineProperty(App.prototype, name, { value, writable: true, configurable: true });
}
