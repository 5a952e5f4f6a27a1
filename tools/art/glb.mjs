// Writes as much of binary glTF as the examples need.

/** @import { Shape, Vector } from './shapes.mjs' */
/** @typedef {[node: number, path: string, value: (share: number) => Vector]} Track */

const kTypes = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

/**
 * glTF's colours are linear.
 * @param {number} rgb sRGB, as 0xRRGGBB.
 */
export const linear = (rgb) => [16, 8, 0].map((shift) => ((rgb >> shift & 255) / 255) ** 2.2);

export class Glb {
    /** @type {Record<string, object[]>} */
    lists = {};

    /** @type {Buffer[]} */
    chunks = [];

    /** @type {string[] | undefined} The extensions that a reader must know. */
    required;

    /**
     * Appends to one of the file's lists, and gives the index.
     * @param {string} list
     * @param {object} item
     */
    add(list, item) {
        return (this.lists[list] ??= []).push(item) - 1;
    }

    /**
     * @param {Buffer} bytes
     * @param {number} [byteStride]
     */
    view(bytes, byteStride) {
        const byteOffset = this.chunks.reduce((sum, chunk) => sum + chunk.length, 0);
        this.chunks.push(bytes, Buffer.alloc(-bytes.length & 3));
        return this.add('bufferViews', { buffer: 0, byteOffset, byteLength: bytes.length, byteStride });
    }

    /**
     * @param {Vector[]} items
     * @param {Float32ArrayConstructor | Uint16ArrayConstructor} Kind
     */
    accessor(items, Kind = Float32Array) {
        const bound = (/** @type {typeof Math.min} */ pick) => items[0].map((_, axis) =>
            Math.fround(pick(...items.map((item) => item[axis]))));
        return this.add('accessors', {
            bufferView: this.view(Buffer.from(new Kind(items.flat()).buffer)),
            componentType: Kind === Float32Array ? 5126 : 5123,
            count: items.length,
            type: kTypes[/** @type {keyof typeof kTypes} */ (items[0].length)],
            min: bound(Math.min),
            max: bound(Math.max),
        });
    }

    /**
     * Vectors of three parts, in a byte each: a third of the size, and good enough for normals and colours.
     * @param {Vector[]} items From -1 to 1 if `signed`, and otherwise from 0.
     * @param {boolean} signed
     */
    packed(items, signed) {
        const bytes = items.flatMap((item) => [...item, 0].map((part) => Math.round(part * (signed ? 127 : 255))));
        this.required = ['KHR_mesh_quantization'];
        return this.add('accessors', {
            bufferView: this.view(Buffer.from(bytes), 4),
            componentType: signed ? 5120 : 5121,
            normalized: true,
            count: items.length,
            type: 'VEC3',
        });
    }

    /**
     * @param {number} color
     * @param {{ metal?: number, rough?: number, alpha?: number, glow?: number, glowColor?: number, cutout?: Buffer,
     *     doubleSided?: boolean }} [finish]
     */
    material(color, { metal = 0, rough = 0.8, alpha = 1, glow = 0, glowColor = color, cutout, doubleSided } = {}) {
        const source = cutout && this.add('images', { bufferView: this.view(cutout), mimeType: 'image/png' });
        return this.add('materials', {
            pbrMetallicRoughness: {
                baseColorFactor: [...linear(color), alpha],
                baseColorTexture: cutout && { index: this.add('textures', { source }) },
                metallicFactor: metal,
                roughnessFactor: rough,
            },
            emissiveFactor: linear(glow > 0 ? glowColor : 0),
            extensions: { KHR_materials_emissive_strength: { emissiveStrength: glow } },
            alphaMode: cutout ? 'MASK' : alpha < 1 ? 'BLEND' : 'OPAQUE',
            doubleSided,
        });
    }

    /**
     * @param {Shape} shape
     * @param {number} material
     * @param {Record<string, number>} [more] Attributes.
     */
    primitive({ vertices, indices }, material, more = {}) {
        return {
            attributes: {
                POSITION: this.accessor(vertices.map((vertex) => vertex.position)),
                NORMAL: more.NORMAL ?? this.accessor(vertices.map((vertex) => vertex.normal)),
                ...more,
            },
            indices: this.accessor(indices.map((index) => [index]), Uint16Array),
            material,
        };
    }

    /**
     * A node with a mesh of its own.
     * @param {string} name
     * @param {object[]} primitives
     * @param {object} [more]
     */
    node(name, primitives, more = {}) {
        return this.add('nodes', { name, mesh: this.add('meshes', { primitives }), ...more });
    }

    /**
     * A clip that loops.
     * @param {string} name
     * @param {number} seconds
     * @param {Track[]} tracks
     */
    clip(name, seconds, tracks) {
        const shares = Array.from({ length: 25 }, (_, key) => key / 24);
        const input = this.accessor(shares.map((share) => [share * seconds]));
        this.add('animations', {
            name,
            samplers: tracks.map(([, , value]) => ({ input, output: this.accessor(shares.map(value)) })),
            channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
        });
    }

    /** @param {number[]} roots */
    bytes(roots) {
        const binary = Buffer.concat(this.chunks);
        const text = JSON.stringify({
            asset: { version: '2.0' },
            extensionsUsed: ['KHR_materials_emissive_strength', ...this.required ?? []],
            extensionsRequired: this.required,
            scene: 0,
            scenes: [{ nodes: roots }],
            buffers: [{ byteLength: binary.length }],
            ...this.lists,
        });
        const json = Buffer.from(text.padEnd(text.length + (-text.length & 3)));
        const word = (/** @type {number} */ value) => Buffer.from(new Uint32Array([value]).buffer);
        return Buffer.concat([
            Buffer.from('glTF'), word(2), word(28 + json.length + binary.length),
            word(json.length), Buffer.from('JSON'), json, word(binary.length), Buffer.from('BIN\0'), binary,
        ]);
    }
}
