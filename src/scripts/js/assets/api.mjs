// The names of assets that the module 'rondo' exports. All the rest is loaded when a game first uses it.
import { registerComponentKind } from '../component_kinds.mjs';
import { animations, models } from '../appearance/columns.mjs';
import { Component } from '../appearance/component.mjs';
import { need, offers } from '../late.mjs';
import { natives } from '../natives.mjs';
import { PARTS } from '../symbols.mjs';

export const ASSETS = 'assets/index.mjs';

/** @returns {typeof import('./index.mjs').offer} */
export const loadAssets = () => need(ASSETS);
/** Undefined in a game that has not used any. @returns {typeof import('./index.mjs').offer | undefined} */
export const assetsInUse = () => offers[ASSETS];

/** A class whose constructor and members come from its namesake in assets/index.mjs. @param {string} name */
const deferred = (name) => /** @type {any} */ ({
    [name]: class {
        /** @param {unknown[]} args */
        constructor(...args) {
            return Reflect.construct(need(ASSETS)[name], args, new.target);
        }
    },
}[name]);

export const Asset = Object.assign(deferred('Asset'), {
    EVENT_LOAD: 'load', EVENT_ERROR: 'error', EVENT_UNLOAD: 'unload', EVENT_REMOVE: 'remove',
});
export const AssetListLoader = deferred('AssetListLoader');

// The objects that scripts get are of subclasses.
export class AnimComponent extends Component {}
export class GSplatComponent extends Component {}
export class AnimTrack {}
export class ContainerResource {}

// These are only names to list.
export class ContainerHandler {}
export class GSplatHandler {}
export class TextureHandler {}
export class AnimComponentSystem {}
export class GSplatComponentSystem {}

/** The renderer prepares a panorama by itself, so each step of PlayCanvas's recipe passes it on. */
const passOn = (/** @type {unknown} */ panorama) => panorama;
export const EnvLighting = { generateSkyboxCubemap: passOn, generateLightingSource: passOn, generateAtlas: passOn };

/** @param {string} name @param {string} path Its module's. @param {typeof models} columns Its entities have these. */
function registerLateKind(name, path, columns) {
    registerComponentKind(name, {
        get(entity) {
            const part = entity[PARTS]?.[name];
            if (part) return part;
            if (columns === models) natives.ownAppearance(entity);
            return columns.has(entity) ? need(path)[name].find(entity) : undefined;
        },
        add: (entity, options) => need(path)[name].add(entity, options),
        remove: (entity, component, ending) => need(path)[name].remove(entity, component, ending),
        clone: (_source, copy, component) => need(path)[name].clone(copy, component),
    });
}
registerLateKind('gsplat', ASSETS, models);
registerLateKind('anim', 'anim/index.mjs', animations);
