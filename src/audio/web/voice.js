// One sound as it plays. It keeps its own place in the clip, since a Web Audio source can neither pause nor say where
// it is, and since it must go on unheard until the player's first gesture.

/** @import { Desk } from './sound_desk.js' */
/** @import { Samples } from './sound_shelf.js' */

/** @typedef {{start: number, loopStart: number, end: number}} Course In seconds. */
/**
 * @typedef {object} Controls
 * @property {number} gain
 * @property {number} pitch
 * @property {number | null} pan With none, a stereo sound keeps its sides.
 * @property {number} lowpassHz
 * @property {number} reverb
 * @property {boolean} held
 * @property {boolean} loop
 */

const openHz = 20_000; // BusSettings::kOpen
/** Changes take about this long, or they would click. */
const glideSeconds = 0.005;

/** The nodes between a clip and the desk, from one start to the next stop. */
class Strand {
    /** @type {GainNode | undefined} */
    #send;
    /** @type {Map<AudioParam, number>} */
    #targets = new Map();
    #desk;

    /**
     * @param {Desk} desk
     * @param {AudioBuffer} buffer
     */
    constructor(desk, buffer) {
        const { context } = this.#desk = desk;
        this.source = new AudioBufferSourceNode(context, { buffer });
        this.volume = new GainNode(context, { channelCountMode: 'clamped-max' });
        this.lowpass = new BiquadFilterNode(context, { Q: -3.01 }); // in decibels: no peak
        this.panner = new StereoPannerNode(context);
        this.source.connect(this.volume).connect(this.lowpass).connect(this.panner).connect(desk.input);
    }

    /** @param {Controls} controls */
    apply({ gain, pitch, pan, lowpassHz, reverb }) {
        const { context } = this.#desk, highest = context.sampleRate / 2;
        const channels = pan === null ? 2 : 1;
        if (this.volume.channelCount !== channels) this.volume.channelCount = channels;
        this.source.playbackRate.value = pitch;
        this.#move(this.volume.gain, gain);
        this.#move(this.panner.pan, Math.min(Math.max(pan || 0, -1), 1));
        this.#move(this.lowpass.frequency, lowpassHz < openHz ? Math.min(Math.max(lowpassHz, 10), highest) : highest);
        if (reverb > 0 && !this.#send) {
            this.#send = new GainNode(context);
            this.panner.connect(this.#send).connect(this.#desk.reverb);
        }
        if (this.#send) this.#move(this.#send.gain, reverb);
    }

    /** The nodes are collected once the source has stopped. */
    stop() {
        this.source.onended = null;
        this.#move(this.volume.gain, 0);
        this.source.stop(this.#desk.context.currentTime + 5 * glideSeconds);
    }

    /**
     * @param {AudioParam} parameter
     * @param {number} value
     */
    #move(parameter, value) {
        const before = this.#targets.get(parameter);
        if (before === value || !Number.isFinite(value)) return;
        this.#targets.set(parameter, value);
        if (before === undefined) parameter.value = value;
        else parameter.setTargetAtTime(value, this.#desk.context.currentTime, glideSeconds);
    }
}

export class Voice {
    hasFinished = false;
    /** @type {Strand | null} */
    #strand = null;
    #loops = false;
    // It was at `#place` in the clip at `#time`, and has moved at `#speed` since.
    #place;
    #time = 0;
    #speed = 0;
    #course;

    /**
     * It is silent until it is steered.
     * @param {Samples} samples
     * @param {Course} course
     */
    constructor(samples, course) {
        this.samples = samples;
        this.#course = course;
        this.#place = course.start;
    }

    /**
     * @param {Controls} controls
     * @param {Desk | null} desk Null while nothing can be heard.
     */
    steer(controls, desk) {
        const { buffer, isBroken } = this.samples;
        this.#advance();
        if (controls.held || !desk || controls.loop !== this.#loops) this.stop();
        this.#loops = controls.loop;
        const { end } = this.#course;
        if (!this.#strand && (isBroken || end === 0 || (!this.#loops && this.#place >= end))) this.hasFinished = true;
        if (this.hasFinished) return;

        // A sound waits for the decoder, so that its beginning is heard.
        this.#speed = controls.held || (desk && !buffer) ? 0 : controls.pitch;
        if (this.#strand) this.#strand.apply(controls);
        else if (desk && buffer && !controls.held) this.#sound(new Strand(desk, buffer), controls);
    }

    stop() {
        this.#strand?.stop();
        this.#strand = null;
    }

    /** For when it will not be steered for a time. */
    hold() {
        this.#advance();
        this.stop();
        this.#speed = 0;
    }

    #advance() {
        const time = performance.now() / 1000, { loopStart, end } = this.#course;
        this.#place += (time - this.#time) * this.#speed;
        this.#time = time;
        if (this.#loops && this.#place >= end) this.#place = loopStart + (this.#place - loopStart) % (end - loopStart);
    }

    /**
     * @param {Strand} strand
     * @param {Controls} controls
     */
    #sound(strand, controls) {
        const { source } = this.#strand = strand, { loopStart, end } = this.#course;
        strand.apply(controls);
        Object.assign(source, { loop: this.#loops, loopStart, loopEnd: end });
        source.onended = () => this.hasFinished = true;
        source.start(0, this.#place, this.#loops ? undefined : end - this.#place);
    }
}
