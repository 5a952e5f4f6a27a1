// Assets, models and animation in script classes. docs/script-assets.md is their manual.
import type { BoundingBox } from './math.js';
import { Component, EventHandler, type Entity, type RenderOptions, type Tags } from './rondo.js';
import type { Sound } from './sound.js';

/** What an asset of each type turns into. */
export interface Resources {
    container: ContainerResource;
    texture: Texture;
    gsplat: { readonly aabb: BoundingBox };
    animation: AnimTrack;
    render: object;
    model: object;
    audio: Sound;
}

/** An asset, its id, its name in the game file, or none. */
export type AssetReference = Asset<any> | number | string | null;

/** A file, and what has been made of it. It fires `load`, `error`, `unload` and `remove`. */
export declare class Asset<Type extends string = any> extends EventHandler {
    static readonly EVENT_LOAD: 'load';
    static readonly EVENT_ERROR: 'error';
    static readonly EVENT_UNLOAD: 'unload';
    static readonly EVENT_REMOVE: 'remove';
    /** `url` is a path from the game's folder. */
    constructor(name: string, type: Type, file?: { url: string; filename?: string }, data?: object, options?: object);
    readonly id: number;
    name: string;
    readonly type: Type;
    readonly file: { url: string; filename: string } | null;
    readonly data: Record<string, any>;
    /** Of its file, from the game's folder. */
    readonly path: string;
    readonly tags: Tags;
    readonly registry: AssetRegistry | null;
    /** Whether `app.assets.add` also loads it. */
    preload: boolean;
    readonly loading: boolean;
    /** It stays false if the load fails. */
    loaded: boolean;
    /** Null until it has loaded. */
    resource: 0 extends 1 & Type ? any : Type extends keyof Resources ? Resources[Type] : any;
    readonly resources: unknown[];
    getFileUrl(): string | null;
    /** Calls back once it has loaded, which may be now. */
    ready(callback: (asset: this) => void, scope?: unknown): void;
    /** Drops the resource, or ends a load. What is showing the file goes on doing so. */
    unload(): void;
}

export type LoadCallback = (error: string | null, asset: Asset) => void;

/** `app.assets`. It fires `add`, `load:start`, `load`, `error` and `remove`, and those for one asset, as `load:ID`. */
export interface AssetRegistry extends EventHandler {
    /** Goes before the URL of each asset that scripts make. */
    prefix: string | null;
    add(asset: Asset): void;
    remove(asset: Asset): boolean;
    /** Adds it if need be. It loads, or fails, at the start of the next tick. */
    load(asset: Asset, options?: { force?: boolean }): void;
    loadFromUrl(url: string, type: string, callback?: LoadCallback): void;
    loadFromUrlAndFilename(url: string, filename: string | null, type: string, callback?: LoadCallback): void;
    get(id: number): Asset | undefined;
    getByUrl(url: string): Asset | undefined;
    find(name: string, type?: string): Asset | null;
    findAll(name: string, type?: string): Asset[];
    findByTag(...query: (string | string[])[]): Asset[];
    list(filters?: { preload?: boolean }): Asset[];
    filter(test: (asset: Asset) => unknown): Asset[];
}

/** Loads several assets. It fires `progress` for each, and then `load` with them all or `error` with the failures. */
export declare class AssetListLoader extends EventHandler {
    constructor(list: Iterable<Asset | number>, registry: AssetRegistry);
    load(done?: (error?: any, failed?: Asset[]) => void, scope?: unknown): void;
    ready(done: (assets: Asset[]) => void, scope?: unknown): void;
    /** Stops listening. The loads go on. */
    destroy(): void;
}

/** What the app's `filedrop` event gives, and a `drop` event's `dataTransfer.files` hold. */
export interface DroppedFile {
    readonly name: string;
    /** For an asset to load. */
    readonly url: string;
    readonly assetType: 'container' | 'texture' | 'gsplat' | 'audio';
}

/** A picture, for a material's map or the sky. */
export interface Texture {
    readonly width: number;
    readonly height: number;
    magFilter?: number;
    name: string;
    type: string;
    destroy(): void;
}

/** Each gives back what it is given: the renderer prepares a panorama by itself. */
export declare const EnvLighting: {
    generateSkyboxCubemap(panorama: Texture, size?: number): Texture;
    generateLightingSource(panorama: Texture, options?: object): Texture;
    generateAtlas(panorama: Texture, options?: object): Texture;
};

/** A model's file. */
export declare class ContainerResource {
    private constructor();
    readonly animations: Asset<'animation'>[];
    /** One for each mesh. */
    readonly renders: Asset<'render'>[];
    readonly model: Asset<'model'>;
    /** Of the whole model, at rest. */
    readonly aabb: BoundingBox;
    /** An entity for each node, outside the hierarchy. A lone root node is itself the result. */
    instantiateRenderEntity(options?: RenderOptions): Entity;
    /** One entity that shows the whole model. */
    instantiateModelEntity(options?: RenderOptions): Entity;
}

/** A weight that a script sets replaces the file's, and any clip's. A key is a target's name or index. */
export interface MorphInstance {
    readonly morph: { readonly targets: { readonly name: string; readonly defaultWeight: number }[] };
    getWeight(key: string | number): number;
    setWeight(key: string | number, weight: number): void;
}

export interface GSplatOptions {
    asset?: AssetReference;
    enabled?: boolean;
    [undrawn: string]: unknown;
}

/** Draws Gaussian splats: `entity.gsplat`. */
export declare class GSplatComponent extends Component {
    get asset(): number | null;
    set asset(asset: AssetReference);
    readonly resource: Resources['gsplat'] | null;
    hide(): void;
    show(): void;
}

// Animation

/** One clip of a model's file. */
export declare class AnimTrack {
    private constructor();
    readonly name: string;
    /** In seconds. */
    readonly duration: number;
}

export interface AnimTransition {
    from: string;
    to: string;
    /** Of the cross-fade, in seconds. */
    time?: number;
    /** The lowest goes first. */
    priority?: number;
    /** When it may be taken, and where the next clip starts, in lengths of the clip. */
    exitTime?: number | null;
    transitionOffset?: number | null;
    interruptionSource?: string;
    conditions?: { parameterName: string; predicate: string; value: number | boolean }[];
}

/** It has one layer. */
export interface AnimStateGraphData {
    layers: {
        name?: string;
        states: { name: string; speed?: number; loop?: boolean; defaultState?: boolean }[];
        transitions?: AnimTransition[];
    }[];
    parameters?: Record<string, { name?: string; type: string; value: number | boolean }>;
}

/** Besides those that are assigned, each of the model's clips is a state, under its own name. */
export interface AnimComponentLayer {
    readonly name: string;
    readonly states: string[];
    /** Whether every state has a clip. */
    readonly playable: boolean;
    playing: boolean;
    readonly activeState: string;
    readonly previousState: string | null;
    readonly activeStateDuration: number;
    /** In seconds, and in lengths of the clip. Both go on growing in a state that loops. */
    activeStateCurrentTime: number;
    readonly activeStateProgress: number;
    readonly transitioning: boolean;
    readonly transitionProgress: number | null;
    /** Goes on playing; given a state, from the start of that. */
    play(state?: string): void;
    pause(): void;
    /** Goes back to the start of the graph. */
    reset(): void;
    /** Cross-fades over `seconds`, to a point from 0 to 1 of the way through the state. */
    transition(state: string, seconds?: number, offset?: number | null): void;
    assignAnimation(state: string, track: AnimTrack, speed?: number, loop?: boolean): void;
}

export type AnimOptions = Partial<Pick<AnimComponent, 'activate' | 'enabled' | 'playing' | 'speed'>>;

/** Plays clips on its entity's model, or the first one below it: `entity.anim`. */
export declare class AnimComponent extends Component {
    /** Whether it starts as soon as every state has a clip. */
    activate: boolean;
    playing: boolean;
    readonly playable: boolean;
    /** Multiplies each state's. Below 0, clips run backward. */
    speed: number;
    readonly baseLayer: AnimComponentLayer;
    readonly layers: AnimComponentLayer[];
    readonly parameters: Record<string, { type: string; value: number | boolean }>;
    /** Makes the state if need be. The first state of all is the one to start in. */
    assignAnimation(state: string, track: AnimTrack, layer?: string, speed?: number, loop?: boolean): void;
    loadStateGraph(graph: AnimStateGraphData): void;
    findAnimationLayer(name: string): AnimComponentLayer | null;
    reset(): void;
    rebind(): void;
    getFloat(name: string): number;
    setFloat(name: string, value: number): void;
    getInteger(name: string): number;
    setInteger(name: string, value: number): void;
    getBoolean(name: string): boolean;
    setBoolean(name: string, value: boolean): void;
    getTrigger(name: string): boolean;
    /** It holds until a transition uses it. */
    setTrigger(name: string): void;
    resetTrigger(name: string): void;
}

// These are only names to list in `AppOptions`.
export declare class AnimComponentSystem {}
export declare class GSplatComponentSystem {}
export declare class ContainerHandler {}
export declare class GSplatHandler {}
export declare class TextureHandler {}
