// Writes sounds as WAV or Ogg Vorbis.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { RATE } from './signals.mjs';

/** @import { Sound } from './signals.mjs' */

/** With 16 bits. @param {Sound | Sound[]} sound One channel, or the left and the right. */
export function wav(sound) {
    const channels = Array.isArray(sound) ? sound : [sound], block = 2 * channels.length;
    const size = block * channels[0].length, file = Buffer.alloc(44 + size);
    file.write('RIFF....WAVEfmt ....................data');
    const words = {
        4: 36 + size, 16: 16, 20: channels.length << 16 | 1, 24: RATE, 28: RATE * block, 32: 16 << 16 | block, 40: size,
    };
    for (const [at, word] of Object.entries(words)) file.writeUInt32LE(word, Number(at));
    channels.forEach((channel, side) => channel.forEach((sample, i) =>
        file.writeInt16LE(Math.round(32767 * Math.max(-1, Math.min(sample, 1))), 44 + i * block + 2 * side)));
    return file;
}

/** As Ogg if the path ends in .ogg. @param {string} path @param {Sound | Sound[]} sound */
export function save(path, sound) {
    mkdirSync(dirname(path), { recursive: true });
    if (!path.endsWith('.ogg')) return writeFileSync(path, wav(sound));
    const folder = mkdtempSync(join(tmpdir(), 'rondo-sound-')), plain = join(folder, 'sound.wav');
    try {
        writeFileSync(plain, wav(sound));
        execFileSync('sndfile-convert', ['-vorbis', plain, resolve(path)]);
    } catch (cause) {
        throw new Error(`cannot write ${path}: Ogg takes sndfile-convert, which ./dev exec provides`, { cause });
    } finally {
        rmSync(folder, { recursive: true });
    }
}
