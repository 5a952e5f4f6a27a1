// Pipelines, and the layouts of the groups that their shaders read.
import { attributeTypes, depthFormat, formats, slotLayouts } from './webgpu_terms.js';

/**
 * `gpu::PipelineDesc`, as device.cpp writes it.
 * @typedef {object} PipelineDesc
 * @property {string} vertex
 * @property {string} fragment
 * @property {{stride: number, perInstance: boolean, attributes: Attribute[]}[]} streams
 * @property {number[][]} groups
 * @property {number} [colorFormat]
 * @property {number} samples
 * @property {boolean} clockwise
 * @property {boolean} bothFaces
 * @property {boolean} blended
 * @property {boolean} testsDepth
 * @property {boolean} writesDepth
 * @property {number} depthSlope
 */
/** @typedef {{location: number, type: number, offset: number}} Attribute */

/** @type {GPUBlendComponent} */
const over = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };

/**
 * @template T
 * @param {Map<string, T>} known
 * @param {string} key
 * @param {() => T} make
 */
function makeOnce(known, key, make) {
    if (!known.has(key)) known.set(key, make());
    return /** @type {T} */ (known.get(key));
}

export class Pipelines {
    /** @type {Map<string, GPUBindGroupLayout>} */
    #layouts = new Map();
    /** @type {Map<string, GPUShaderModule>} */
    #shaders = new Map();
    #device;

    /** @param {GPUDevice} device */
    constructor(device) {
        this.#device = device;
    }

    /** @param {number[]} slots */
    groupLayout(slots) {
        const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
        return makeOnce(this.#layouts, slots.join(), () => this.#device.createBindGroupLayout({
            entries: slots.map((slot, binding) => ({ binding, visibility, ...slotLayouts[slot] })),
        }));
    }

    /**
     * @param {string} code
     * @param {PipelineDesc} desc
     */
    create(code, desc) {
        const module = makeOnce(this.#shaders, code, () => this.#device.createShaderModule({ code }));
        const bindGroupLayouts = desc.groups.map((slots) => this.groupLayout(slots));
        const blend = desc.blended ? { color: over, alpha: over } : undefined;
        const targets = desc.colorFormat === undefined ? [] : [{ format: formats[desc.colorFormat], blend }];
        return this.#device.createRenderPipeline({
            layout: this.#device.createPipelineLayout({ bindGroupLayouts }),
            vertex: {
                module,
                entryPoint: desc.vertex,
                buffers: desc.streams.map(({ stride, perInstance, attributes }) => ({
                    arrayStride: stride,
                    stepMode: perInstance ? 'instance' : 'vertex',
                    attributes: attributes.map(({ location, type, offset }) =>
                        ({ shaderLocation: location, format: attributeTypes[type], offset })),
                })),
            },
            primitive: { frontFace: desc.clockwise ? 'cw' : 'ccw', cullMode: desc.bothFaces ? 'none' : 'back' },
            depthStencil: !desc.testsDepth ? undefined : {
                format: depthFormat,
                depthWriteEnabled: desc.writesDepth,
                depthCompare: 'greater-equal',
                depthBiasSlopeScale: -desc.depthSlope,
            },
            multisample: { count: desc.samples },
            fragment: desc.fragment ? { module, entryPoint: desc.fragment, targets } : undefined,
        });
    }
}
