// Encodes `gpu::Draw`s straight from the engine's memory, setting only what differs from one to the next.
import { uniformStride } from './webgpu_terms.js';

/** @import { GpuObjects } from './gpu_objects.js' */

// Where each field is, in 32-bit words. device.cpp asserts it.
const PIPELINE = 0, GROUPS = 1, BLOCK = 4, STREAMS = 5, INDICES = 11, FIRST = 12, COUNT = 13, INSTANCES = 14;
const VIEWPORT = 15, CLIP = 19, WORDS = 23;
const MOST_GROUPS = 3, MOST_STREAMS = 3;

/**
 * @param {GPURenderPassEncoder} pass
 * @param {Uint32Array} words
 * @param {GpuObjects} objects
 */
export function encodeDraws(pass, words, objects) {
    let at = 0;
    const word = (/** @type {number} */ field) => words[at + field];
    const differs = (/** @type {number} */ field) => word(field) !== (at === 0 ? 0 : word(field - WORDS));
    const areaDiffers = (/** @type {number} */ x) => differs(x) || differs(x + 1) || differs(x + 2) || differs(x + 3);
    const clipTo = (/** @type {number} */ x) => pass.setScissorRect(word(x), word(x + 1), word(x + 2), word(x + 3));

    for (; at < words.length; at += WORDS) {
        if (differs(PIPELINE)) pass.setPipeline(objects.at(word(PIPELINE)).handle);
        if (areaDiffers(VIEWPORT)) {
            pass.setViewport(word(VIEWPORT), word(VIEWPORT + 1), word(VIEWPORT + 2), word(VIEWPORT + 3), 0, 1);
            clipTo(VIEWPORT);
        }
        if (areaDiffers(CLIP)) clipTo(CLIP);

        for (let index = 0; index < MOST_GROUPS && word(GROUPS + index); index++) {
            if (!differs(GROUPS + index) && !differs(BLOCK)) continue;
            const { handle, takesOffset } = objects.at(word(GROUPS + index));
            if (takesOffset) pass.setBindGroup(index, handle, [word(BLOCK) * uniformStride]);
            else if (differs(GROUPS + index)) pass.setBindGroup(index, handle);
        }
        for (let index = 0; index < MOST_STREAMS; index++) {
            const buffer = STREAMS + 2 * index, offset = buffer + 1;
            if (word(buffer) && (differs(buffer) || differs(offset))) {
                pass.setVertexBuffer(index, objects.at(word(buffer)).handle, word(offset));
            }
        }

        if (word(INDICES)) {
            if (differs(INDICES)) pass.setIndexBuffer(objects.at(word(INDICES)).handle, 'uint32');
            pass.drawIndexed(word(COUNT), word(INSTANCES), word(FIRST));
        } else {
            pass.draw(word(COUNT), word(INSTANCES), word(FIRST));
        }
    }
}
