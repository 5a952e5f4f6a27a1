// What all voices share on Web Audio: the limiter and the reverb.

const limitDecibels = -2, limitRatio = 20;

/**
 * The sound of a room: noise that falls by 60 dB in `seconds`, and loses its treble sooner.
 * @param {BaseAudioContext} context
 * @param {number} seconds
 */
function impulseOf(context, seconds) {
    const length = Math.ceil(seconds * context.sampleRate);
    const impulse = context.createBuffer(2, length, context.sampleRate);
    for (const samples of [impulse.getChannelData(0), impulse.getChannelData(1)]) {
        for (let at = 0, noise = 0; at < length; at++) {
            noise += (Math.random() * 2 - 1 - noise) * (0.7 - 0.55 * at / length);
            samples[at] = noise * 0.001 ** (at / length);
        }
    }
    return impulse;
}

export class Desk {
    /** @type {ConvolverNode | undefined} */
    #reverb;
    #reverbSeconds = 1.8;

    /** @param {BaseAudioContext} context */
    constructor(context) {
        this.context = context;
        this.input = new DynamicsCompressorNode(
            context, { threshold: limitDecibels, ratio: limitRatio, knee: 0, attack: 0.001, release: 0.2 });
        // A compressor makes everything louder by 0.6 of what it takes from a full signal. This undoes that.
        const gain = 10 ** (0.6 * limitDecibels * (1 - 1 / limitRatio) / 20);
        this.input.connect(new GainNode(context, { gain })).connect(context.destination);
    }

    /** Made when it is first needed, for it is costly even when silent. */
    get reverb() {
        if (!this.#reverb) {
            this.#reverb = new ConvolverNode(this.context, { buffer: impulseOf(this.context, this.#reverbSeconds) });
            this.#reverb.connect(this.input);
        }
        return this.#reverb;
    }

    /** @param {number} decay */
    setReverbSeconds(decay) {
        const seconds = decay > 0.1 ? Math.min(decay, 20) : 0.1;
        if (this.#reverb && seconds !== this.#reverbSeconds) this.#reverb.buffer = impulseOf(this.context, seconds);
        this.#reverbSeconds = seconds;
    }
}
