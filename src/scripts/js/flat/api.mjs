// The names of sprites and particles that the module 'rondo' exports. All the rest is loaded when a game first uses it.
import { Columns } from '../appearance/columns.mjs';
import { Component } from '../appearance/component.mjs';
import { registerComponentKind } from '../component_kinds.mjs';
import { EventHandler } from '../events.mjs';
import { need } from '../late.mjs';
import { natives } from '../natives.mjs';
import { PARTS } from '../symbols.mjs';

const all = natives.flatIds().map((id) => new Columns(id));
export const sprites = all[0], emitters = all[1], cameras2d = all[2], lights2d = all[3];

// The objects that scripts get are of subclasses.
export class SpriteComponent extends Component {}
export class SpriteAnimationClip extends EventHandler {}
export class ParticleSystemComponent extends Component {}

// These are only names to list.
export class SpriteComponentSystem {}
export class ParticleSystemComponentSystem {}
export class SpriteHandler {}
export class TextureAtlasHandler {}

/** Named rectangles of a texture, which count from its bottom left. */
export class TextureAtlas {
    /** @type {any} */
    texture = null;
    /** @type {Record<string, any>} */
    frames = {};

    /** @param {string} key @param {object} data */
    setFrame(key, data) {
        this.frames[key] = data;
    }
}

/** Some of an atlas's frames, in order. */
export class Sprite {
    /**
     * @param {unknown} _device
     * @param {{ atlas?: TextureAtlas, frameKeys?: string[], pixelsPerUnit?: number }} options
     */
    constructor(_device, { atlas, frameKeys, pixelsPerUnit = 1 } = {}) {
        this.atlas = atlas ?? null;
        this.frameKeys = frameKeys ?? [];
        this.pixelsPerUnit = pixelsPerUnit;
    }
}

const KINDS = [
    { name: 'sprite', columns: sprites, path: 'flat/sprite.mjs' },
    { name: 'particlesystem', columns: emitters, path: 'flat/particle_system.mjs' },
    { name: 'camera2d', columns: cameras2d, path: 'flat/effects.mjs' },
    { name: 'light2d', columns: lights2d, path: 'flat/effects.mjs' },
];
for (const { name, columns, path } of KINDS) {
    registerComponentKind(name, {
        get: (entity) => entity[PARTS]?.[name] ??
            (natives.shows(entity, columns.id) ? need(path)[name].get(entity) : undefined),
        add: (entity, options) => need(path)[name].add(entity, options),
        remove: (entity, component) => need(path)[name].remove(entity, component),
        clone: (source, copy, component) => need(path)[name].clone(source, copy, component),
    });
}
