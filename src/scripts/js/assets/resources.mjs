// What assets turn into. Each stands for a path, or for a part of the file there: the data goes only to the GPU.
import { models, modelNodes } from '../appearance/columns.mjs';
import { Entity } from '../entity.mjs';
import { BoundingBox, Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { Sound } from '../sound/api.mjs';
import { INNER } from '../symbols.mjs';
import * as api from './api.mjs';
import { examine, fileNameOf, MAX_PATH, reportWarnings } from './files.mjs';
import { assetAt } from './registry.mjs';

/** @import { FileOutline } from '../natives.js' */
/** @import { Asset } from './asset.mjs' */
/** @typedef {{ asset: Asset, path: string, outline: FileOutline }} Origin */

/** @param {number[]} bounds The low corner, then the high one. */
export function toBox(bounds) {
    const box = new BoundingBox();
    box.setMinMax(new Vec3().fromArray(bounds), new Vec3().fromArray(bounds, 3));
    return box;
}

/** A picture, for a material's map or the sky. */
export class Texture {
    /** @type {Origin} */
    [INNER];

    /** @param {Origin} origin */
    constructor(origin) {
        this[INNER] = origin;
        this.name = origin.asset.name;
        this.type = origin.asset.data?.type ?? 'default';
    }

    get width() {
        return natives.pictureSize(this[INNER].path)[0];
    }

    get height() {
        return natives.pictureSize(this[INNER].path)[1];
    }

    destroy() {}
}

export class AnimTrack extends api.AnimTrack {
    /** @type {Origin} */
    [INNER];

    /** @param {Origin} origin */
    constructor(origin) {
        super();
        const { name, seconds } = origin.outline.clips[origin.asset[INNER].part ?? 0];
        this[INNER] = origin;
        this.name = name;
        this.duration = seconds;
    }
}

/** A mesh, a whole model or a cloud of splats, which a component takes by its asset. */
class Drawable {
    /** @type {Origin} */
    [INNER];

    /** @param {Origin} origin */
    constructor(origin) {
        this[INNER] = origin;
    }
}

class Splats extends Drawable {
    get aabb() {
        return toBox(this[INNER].outline.bounds);
    }
}

/** @param {Entity} entity @param {Entity} holder @param {number} node */
export function makeNode(entity, holder, node) {
    modelNodes.put(entity, 'model', holder);
    modelNodes.set(entity, 'node', node);
}

/** A model's file. */
class Container extends api.ContainerResource {
    /** @type {Origin} */
    [INNER];

    /** @param {Origin} origin */
    constructor(origin) {
        super();
        this[INNER] = origin;
    }

    get animations() {
        const { path, outline } = this[INNER];
        return outline.clips.map((_clip, index) => assetAt('animation', path, index));
    }

    get renders() {
        const { path, outline } = this[INNER];
        return outline.targets.map((_targets, mesh) => assetAt('render', path, mesh));
    }

    get model() {
        return assetAt('model', this[INNER].path);
    }

    /** Of the whole model, at rest. */
    get aabb() {
        return toBox(this[INNER].outline.bounds);
    }

    /**
     * An entity for each node, outside the hierarchy. A lone root node is itself the result.
     * @param {Record<string, any>} [options] For each render component.
     */
    instantiateRenderEntity(options) {
        const { path, outline: { nodes } } = this[INNER];
        const entities = nodes.map(({ name, rest }) => {
            const entity = new Entity(name.slice(0, MAX_PATH));
            entity.setLocalPosition(rest[0], rest[1], rest[2]);
            entity.setLocalRotation(rest[3], rest[4], rest[5], rest[6]);
            entity.setLocalScale(rest[7], rest[8], rest[9]);
            return entity;
        });
        const alone = nodes.findLastIndex(({ parent }) => parent < 0) === 0;
        const top = alone ? entities[0] : new Entity(fileNameOf(path).replace(/\.\w+$/, ''));
        models.put(top, 'asset', path);
        models.set(top, 'byNodes', true);
        entities.forEach((entity, node) => {
            if (entity !== top) (entities[nodes[node].parent] ?? top).addChild(entity);
            makeNode(entity, top, node);
            if (options && nodes[node].mesh >= 0) Object.assign(/** @type {any} */ (entity).render, options);
        });
        return top;
    }

    /** One entity that shows the whole model. @param {Record<string, any>} [options] For its `model` component. */
    instantiateModelEntity(options) {
        const entity = new Entity();
        entity.addComponent('model', { ...options, type: 'asset', asset: this[INNER].asset });
        return entity;
    }
}

/** For each type of asset: what its file must hold, and what it turns into. @type {Record<string, [string, any]>} */
const TYPES = {
    container: ['container', Container],
    model: ['container', Drawable],
    render: ['container', Drawable],
    animation: ['container', AnimTrack],
    gsplat: ['gsplat', Splats],
    texture: ['texture', Texture],
};
/** @type {Record<string, string>} */
const CONTENTS = { container: 'a model', gsplat: 'splats', texture: 'a picture' };

/** What is wrong with an asset, as far as that shows without its file. @param {Asset} asset */
export function whyUnloadable({ type, path }) {
    if (type !== 'audio' && !Object.hasOwn(TYPES, type)) {
        return `${path}: Rondo lacks PlayCanvas's assets of type '${type}'`;
    }
    if (path.length > MAX_PATH) return `${path.slice(0, 40)}...: a path can have at most ${MAX_PATH} characters`;
    if (/^(\w+:\/\/|data:)/.test(path)) return `${path}: a game loads only the files in its own folder`;
    return path ? undefined : 'the asset has an empty url';
}

/** @param {string} path */
function makeSound(path) {
    const seconds = natives.soundSeconds(path);
    return typeof seconds === 'string' ? seconds : new Sound(seconds);
}

/** A string says why it could not be made. @param {Asset} asset @returns {object | string | null} */
export function makeResource(asset) {
    if (!asset.file) return asset[INNER].resource;
    if (asset.type === 'audio') return whyUnloadable(asset) ?? makeSound(asset.path);
    const { path, type } = asset, outline = whyUnloadable(asset) ?? examine(path);
    if (typeof outline === 'string') return outline;
    const [wanted, Type] = TYPES[type];
    if (outline.type !== wanted) {
        return `${path}: it holds ${CONTENTS[outline.type]}, so its type must be '${outline.type}', not '${type}'`;
    }
    if (type === 'animation' && !outline.clips[asset[INNER].part ?? 0]) return `${path}: it has no such clip`;
    reportWarnings(path);
    return new Type({ asset, path, outline });
}
