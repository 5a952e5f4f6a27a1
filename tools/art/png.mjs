// Writes PNG files.
import { crc32, deflateSync } from 'node:zlib';
import { range } from './shapes.mjs';

/**
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => number[]} pixelAt Red, green, blue and alpha, up to 255, from the top left.
 */
export function png(width, height, pixelAt) {
    const rows = range(height).map((y) => range(width).flatMap((x) => pixelAt(x, y).map(Math.round)));
    // Each byte is stored less that of the pixel to its left.
    const filtered = rows.flatMap((row) => [1, ...row.map((byte, index) => byte - (row[index - 4] ?? 0) & 255)]);
    const word = (/** @type {number} */ value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
    const chunk = (/** @type {string} */ name, /** @type {Buffer} */ data) => {
        const body = Buffer.concat([Buffer.from(name), data]);
        return Buffer.concat([word(data.length), body, word(crc32(body))]);
    };
    return Buffer.concat([
        Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
        chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from([8, 6, 0, 0, 0])])),
        chunk('IDAT', deflateSync(Buffer.from(filtered), { level: 9 })),
        chunk('IEND', Buffer.alloc(0)),
    ]);
}
