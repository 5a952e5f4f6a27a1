// What output.cpp calls. `Module.sound` is sound_output.js's, and without one the game is silent.
addToLibrary({
    soundExists: () => Boolean(Module.sound),
    soundStart__sig: 'vpippdddd',
    soundStart: (channel, number, file, size, seconds, start, loopStart, end) => Module.sound.start(
        channel, { number, seconds, file: new Uint8Array(HEAPU8.buffer, file, size) }, { start, loopStart, end }),
    soundSteer: (channel, gain, pitch, isPlaced, pan, lowpassHz, reverb, held, loop) => Module.sound.steer(
        channel, { gain, pitch, pan: isPlaced ? pan : null, lowpassHz, reverb, held: !!held, loop: !!loop }),
    soundStop: (channel) => Module.sound.stop(channel),
    soundHasFinished: (channel) => Module.sound.hasFinished(channel),
    soundSetReverbSeconds: (decay) => Module.sound.setReverbSeconds(decay),
    soundClose: () => Module.sound.close(),
});
