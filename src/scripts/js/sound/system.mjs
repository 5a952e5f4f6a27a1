// `app.systems.sound`: one-off sounds, music and the buses.
import { checkNumber } from '../appearance/columns.mjs';
import { natives } from '../natives.mjs';
import * as api from './api.mjs';
import { music, readOptions, toAmount, toGain, toName, toPan, toPitch, toShare, toSoundName } from './values.mjs';

const MODELS = [api.DISTANCE_LINEAR, api.DISTANCE_INVERSE, api.DISTANCE_EXPONENTIAL];

/** @type {Record<string, any>} */
const EFFECT = {
    volume: 1, pitch: 1, pan: 0, bus: '', player: -1, position: null,
    distanceModel: api.DISTANCE_INVERSE, refDistance: 10, maxDistance: 10000, rollOffFactor: 1,
};
const MUSIC = { volume: 1, loop: true, loopStart: 0, loopEnd: 0, fade: 0 };

/** @param {Record<string, any>} options */
function placeOf({ position, distanceModel, refDistance, maxDistance, rollOffFactor }) {
    const { x, y, z = 0 } = position instanceof natives.EntityBase ? position.getPosition() : position;
    const model = MODELS.indexOf(distanceModel);
    if (model < 0) throw new TypeError("a sound's distanceModel must be 'linear', 'inverse' or 'exponential'");
    return [
        checkNumber('position.x', x), checkNumber('position.y', y), checkNumber('position.z', z), model,
        toAmount('refDistance', refDistance), toAmount('maxDistance', maxDistance),
        toAmount('rollOffFactor', rollOffFactor),
    ];
}

export class SoundSystem extends api.SoundComponentSystem {
    /** Of the bus 'master'. */
    get volume() {
        return natives.busLevel('master');
    }

    set volume(volume) {
        natives.fadeBus('master', toShare('volume', volume), 0);
    }

    /** The name or the path of the music that was last asked for, or null. @returns {string | null} */
    get music() {
        return music.get(natives.root(), 'asset') || null;
    }

    /** @param {unknown} sound @param {object} [options] */
    playSound(sound, options) {
        const all = readOptions('playSound', options, EFFECT);
        natives.playSound(toSoundName('what playSound is given', sound), all.bus, toGain('volume', all.volume),
            toPitch('pitch', all.pitch), toPan('pan', all.pan), checkNumber('player', all.player),
            ...all.position ? placeOf(all) : []);
    }

    /** @param {unknown} sound @param {object} [options] */
    playMusic(sound, options) {
        const all = readOptions('playMusic', options, MUSIC), fade = toAmount('fade', all.fade);
        natives.playMusic(toSoundName('what playMusic is given', sound), toGain('volume', all.volume), all.loop,
            toAmount('loopStart', all.loopStart), toAmount('loopEnd', all.loopEnd), fade, fade);
    }

    /** @param {object} [options] */
    stopMusic(options) {
        natives.playMusic('', 1, true, 0, 0, 0, toAmount('fade', readOptions('stopMusic', options, { fade: 0 }).fade));
    }

    /** Where its fader is, or is going. @param {string} bus */
    getBusVolume(bus) {
        return natives.busLevel(toName('a bus', bus));
    }

    /** @param {string} bus @param {number} volume */
    setBusVolume(bus, volume, seconds = 0) {
        natives.fadeBus(toName('a bus', bus), toGain('volume', volume), toAmount('seconds', seconds));
    }

    /** @param {string} bus @param {number} volume @param {number} seconds */
    duck(bus, volume, seconds) {
        natives.duckBus(toName('a bus', bus), toShare('volume', volume), toAmount('seconds', seconds));
    }

    /** @param {string} snapshot */
    recall(snapshot, seconds = 0) {
        natives.recallMix(toName('a snapshot', snapshot), toAmount('seconds', seconds));
    }
}
