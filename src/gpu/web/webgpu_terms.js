// The enums of include/rondo/gpu in WebGPU's words. Each list is in the order of its enum.

/** @type {GPUTextureFormat[]} */
export const formats = [
    'rgba8unorm', 'rgba8unorm-srgb', 'bgra8unorm-srgb', 'rgba16float', 'rgba32float', 'rgba32uint', 'depth32float',
];
export const depthFormat = 'depth32float';

/** @type {GPUVertexFormat[]} */
export const attributeTypes = [
    'float32x2', 'float32x3', 'float32x4', 'unorm8x4', 'snorm8x4', 'unorm16x2', 'unorm16x4', 'uint16x4', 'uint32',
];

/** @type {GPUAddressMode[]} */
export const wraps = ['repeat', 'clamp-to-edge', 'mirror-repeat'];

/** @type {Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>[]} */
export const slotLayouts = [
    { buffer: { type: 'uniform' } },
    { buffer: { type: 'uniform', hasDynamicOffset: true } },
    { texture: { sampleType: 'float' } },
    { texture: { sampleType: 'unfilterable-float' } },
    { texture: { sampleType: 'uint' } },
    { texture: { sampleType: 'depth' } },
    { sampler: { type: 'filtering' } },
    { sampler: { type: 'comparison' } },
];
export const uniformsAtOffset = 1;
export const uniformStride = 256;

/** @param {number} use */
export function bufferUsage(use) {
    return [GPUBufferUsage.VERTEX, GPUBufferUsage.INDEX, GPUBufferUsage.UNIFORM][use] | GPUBufferUsage.COPY_DST;
}
