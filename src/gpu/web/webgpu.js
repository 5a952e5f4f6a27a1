// The back end of `gpu::Device` on the browser's WebGPU. Another back end, such as WebGL2's, needs only the public
// members of this class. Objects come and go by their addresses in C++, and enums by their numbers.
import { encodeDraws } from './draws.js';
import { GpuObjects } from './gpu_objects.js';
import { Pipelines } from './pipelines.js';
import { bufferUsage, formats, uniformsAtOffset, uniformStride, wraps } from './webgpu_terms.js';

/** @import { PipelineDesc } from './pipelines.js' */

export class WebGpu {
    /**
     * The first thing that went wrong. What follows would only be its effects.
     * @type {{kind: 'refused' | 'memory' | 'lost', detail: string} | null}
     */
    trouble = null;
    #objects = new GpuObjects();
    /** @type {GPUCommandEncoder | null} */
    #recorded = null;
    #device;
    #context;
    #pipelines;

    /**
     * Gives null if the browser has no WebGPU, or no GPU that it will use.
     * @param {HTMLCanvasElement} canvas
     */
    static async open(canvas) {
        const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
        const context = adapter && /** @type {GPUCanvasContext | null} */ (canvas.getContext('webgpu'));
        return context ? new WebGpu(adapter.info, await adapter.requestDevice(), context) : null;
    }

    /**
     * @param {GPUAdapterInfo | undefined} info
     * @param {GPUDevice} device
     * @param {GPUCanvasContext} context
     */
    constructor(info, device, context) {
        this.#device = device;
        this.#context = context;
        this.#pipelines = new Pipelines(device);
        this.name = info?.description || `${info?.vendor ?? ''} ${info?.architecture ?? ''}`.trim();
        this.isSoftware = Boolean(info?.isFallbackAdapter) || /swiftshader|llvmpipe/i.test(this.name);

        // A canvas cannot have an sRGB format, but a view of it can.
        const format = navigator.gpu.getPreferredCanvasFormat();
        this.windowFormat = formats.findIndex((known) => known === `${format}-srgb`);
        context.configure({ device, format, viewFormats: [formats[this.windowFormat]], alphaMode: 'opaque' });

        device.onuncapturederror = ({ error }) => {
            const kind = error instanceof GPUOutOfMemoryError ? 'memory' : 'refused';
            this.trouble ??= { kind, detail: error.message };
        };
        device.lost.then(({ message }) => this.trouble ??= { kind: 'lost', detail: message || 'the device was lost' });
    }

    /**
     * @param {number} made
     * @param {number} use
     * @param {number} size
     */
    createBuffer(made, use, size) {
        const buffer = this.#device.createBuffer({ usage: bufferUsage(use), size });
        this.#objects.add(made, { handle: buffer, memory: buffer });
    }

    /**
     * @param {number} made
     * @param {Record<'width' | 'height' | 'format' | 'levels' | 'samples' | 'target', number>} desc
     */
    createTexture(made, { width, height, format, levels, samples, target }) {
        const { COPY_DST, RENDER_ATTACHMENT, TEXTURE_BINDING } = GPUTextureUsage;
        const texture = this.#device.createTexture({
            size: [width, height],
            format: formats[format],
            mipLevelCount: levels,
            sampleCount: samples,
            usage: (target ? RENDER_ATTACHMENT : COPY_DST) | (samples > 1 ? 0 : TEXTURE_BINDING),
        });
        this.#objects.add(made, { handle: texture.createView(), memory: texture });
    }

    /**
     * @param {number} made
     * @param {number} texture
     * @param {number} level
     */
    createView(made, texture, level) {
        const whole = this.#objects.at(texture);
        const handle = whole.memory.createView({ baseMipLevel: level, mipLevelCount: 1 });
        this.#objects.add(made, { handle, needs: [whole] });
    }

    /**
     * @param {number} made
     * @param {Record<'u' | 'v' | 'pixelated' | 'anisotropy' | 'compares', number>} desc
     */
    createSampler(made, { u, v, pixelated, anisotropy, compares }) {
        const handle = this.#device.createSampler({
            addressModeU: wraps[u],
            addressModeV: wraps[v],
            magFilter: pixelated ? 'nearest' : 'linear',
            minFilter: 'linear',
            mipmapFilter: compares ? 'nearest' : 'linear',
            compare: compares ? 'greater-equal' : undefined,
            maxAnisotropy: pixelated ? 1 : Math.min(Math.max(anisotropy, 1), 16),
        });
        this.#objects.add(made, { handle });
    }

    /**
     * @param {number} made
     * @param {string} shader WGSL.
     * @param {PipelineDesc} desc
     */
    createPipeline(made, shader, desc) {
        this.#objects.add(made, { handle: this.#pipelines.create(shader, desc) });
    }

    /**
     * @param {number} made
     * @param {number[]} slots
     * @param {number[]} resources
     */
    createBindings(made, slots, resources) {
        const needs = resources.map((address) => this.#objects.at(address));
        const entries = needs.map(({ handle }, binding) => {
            const size = slots[binding] === uniformsAtOffset ? uniformStride : undefined;
            return { binding, resource: handle instanceof GPUBuffer ? { buffer: handle, size } : handle };
        });
        const handle = this.#device.createBindGroup({ layout: this.#pipelines.groupLayout(slots), entries });
        this.#objects.add(made, { handle, needs, takesOffset: slots.includes(uniformsAtOffset) });
    }

    /** @param {number} object */
    release(object) {
        this.#objects.release(object);
    }

    /**
     * @param {number} buffer
     * @param {number} offset
     * @param {Uint8Array<ArrayBuffer>} bytes
     */
    writeBuffer(buffer, offset, bytes) {
        this.#device.queue.writeBuffer(this.#objects.at(buffer).memory, offset, bytes);
    }

    /**
     * @param {number} texture
     * @param {number} mipLevel
     * @param {Record<'x' | 'y' | 'width' | 'height', number>} area
     * @param {Uint8Array<ArrayBuffer>} pixels
     */
    writeTexture(texture, mipLevel, { x, y, width, height }, pixels) {
        const place = { texture: this.#objects.at(texture).memory, mipLevel, origin: [x, y] };
        this.#device.queue.writeTexture(place, pixels, { bytesPerRow: pixels.length / height }, [width, height]);
    }

    /**
     * @param {{color: number, resolve: number, depth: number, clearColor: number[] | null}} targets 0 for none.
     * @param {Uint32Array} draws
     */
    record({ color, resolve, depth, clearColor }, draws) {
        const view = (/** @type {number} */ texture) => texture ? this.#objects.at(texture).handle : undefined;
        this.#recorded ??= this.#device.createCommandEncoder();
        const pass = this.#recorded.beginRenderPass({
            colorAttachments: !color ? [] : [{
                view: view(color),
                resolveTarget: view(resolve),
                loadOp: clearColor ? 'clear' : 'load',
                storeOp: resolve ? 'discard' : 'store',
                clearValue: clearColor ?? undefined,
            }],
            depthStencilAttachment: !depth ? undefined : {
                view: view(depth), depthLoadOp: 'clear', depthStoreOp: color ? 'discard' : 'store', depthClearValue: 0,
            },
        });
        encodeDraws(pass, draws, this.#objects);
        pass.end();
    }

    submit() {
        this.#device.queue.submit(this.#recorded ? [this.#recorded.finish()] : []);
        this.#recorded = null;
        this.#objects.destroyUnused();
    }

    /**
     * Makes `image` the canvas's next, at this size.
     * @param {number} image
     * @param {number} width
     * @param {number} height
     */
    acquire(image, width, height) {
        const { canvas } = this.#context;
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        const handle = this.#context.getCurrentTexture().createView({ format: formats[this.windowFormat] });
        this.#objects.add(image, { handle });
    }

    /** Frees what an engine that has ended, or crashed, has left on the GPU. The canvas keeps its last picture. */
    releaseAll() {
        this.#recorded = null;
        this.#objects.releaseAll();
        this.#objects.destroyUnused();
    }
}
