// Sprites, particles, and 2D cameras and lights. docs/2d.md and docs/particles.md are their manuals.
import type { AssetReference, Texture } from './assets.js';
import type { Color, Curve, CurveSet, Vec2, Vec3, Vec4 } from './math.js';
import { Component, type Entity, EventHandler } from './rondo.js';

type ColorOption = Readonly<Color> | number[];
type Options<Type> = Partial<Omit<Type, keyof Component | 'color'>> & { color?: ColorOption };

/** Named rectangles of a texture, which count from its bottom left. */
export declare class TextureAtlas {
    texture: Texture | null;
    frames: Record<string, { rect: Vec4; pivot?: Vec2; border?: Vec4 }>;
    setFrame(key: string, data: { rect: Vec4; pivot?: Vec2; border?: Vec4 }): void;
}

/** Some of an atlas's frames, in order. It is read when it is given to a component. */
export declare class Sprite {
    constructor(device: unknown, options?: { atlas?: TextureAtlas; frameKeys?: string[]; pixelsPerUnit?: number; renderMode?: number });
    atlas: TextureAtlas | null;
    frameKeys: string[];
    pixelsPerUnit: number;
}

export interface SpriteClipOptions {
    name?: string;
    fps?: number;
    loop?: boolean;
    /** Cells of the component's own sheet, in place of a `sprite` or a `spriteAsset`. */
    frames?: number[];
    sprite?: Sprite;
    spriteAsset?: AssetReference;
}

/** It and its component fire `play`, `pause`, `resume`, `stop`, `loop` and `end`. */
export declare class SpriteAnimationClip extends EventHandler {
    readonly name: string;
    readonly fps: number;
    readonly loop: boolean;
    readonly duration: number;
    readonly isPlaying: boolean;
    readonly isPaused: boolean;
    frame: number;
    play(): void;
    pause(): void;
    resume(): void;
    stop(): void;
}

export declare class SpriteComponent extends Component {
    enabled: boolean;
    type: string;
    /** The path of its picture. It also takes a texture, an asset, or a name under the game's `assets`. */
    image: string | Texture | AssetReference;
    /** In pixels: `[width, height]`, or one number for both. */
    frameSize: number | number[];
    sprite: Sprite | null;
    spriteAsset: AssetReference | null;
    /** The place among the frames that are playing, or with none the cell of its sheet. */
    frame: number;
    /** In units. With 0, it follows from the other, or else from `pixelsPerUnit`. */
    width: number;
    height: number;
    pixelsPerUnit: number;
    /** From the top left. */
    pivotX: number;
    pivotY: number;
    color: Color;
    opacity: number;
    /** How far it is turned to white, from 0 to 1. */
    flash: number;
    glow: number;
    flipX: boolean;
    flipY: boolean;
    /** Its layer: a whole number. */
    drawOrder: number;
    sortByY: boolean;
    unlit: boolean;
    blend: 'normal' | 'additive';
    sampling: 'nearest' | 'linear';
    billboard: 'none' | 'camera' | 'upright';

    speed: number;
    autoPlayClip: string | null;
    get clips(): Record<string, SpriteAnimationClip>;
    set clips(clips: Record<string, SpriteClipOptions>);
    readonly currentClip: SpriteAnimationClip | undefined;
    addClip(data: SpriteClipOptions & { name: string }): SpriteAnimationClip;
    removeClip(name: string): void;
    clip(name: string): SpriteAnimationClip | undefined;
    /** A clip that is playing goes on. */
    play(name: string): SpriteAnimationClip;
    pause(): void;
    resume(): void;
    stop(): void;
}
export type SpriteOptions = Omit<Options<SpriteComponent>, 'clips'> & { enabled?: boolean; clips?: Record<string, SpriteClipOptions> };

/** Its options cannot be set on the `particles` of the game file, which its methods do control. */
export declare class ParticleSystemComponent extends Component {
    enabled: boolean;
    numParticles: number;
    lifetime: number;
    /** Seconds from one particle to the next. */
    rate: number;
    rate2: number | null;
    loop: boolean;
    autoPlay: boolean;
    localSpace: boolean;
    emitterShape: number;
    emitterExtents: Vec3 | null;
    emitterRadius: number;
    emitterRadiusInner: number;
    initialVelocity: number;
    velocityGraph: CurveSet | null;
    velocityGraph2: CurveSet | null;
    localVelocityGraph: CurveSet | null;
    localVelocityGraph2: CurveSet | null;
    radialSpeedGraph: Curve | null;
    scaleGraph: Curve | null;
    scaleGraph2: Curve | null;
    alphaGraph: Curve | null;
    colorGraph: CurveSet | null;
    intensity: number;
    startAngle: number;
    startAngle2: number | null;
    rotationSpeedGraph: Curve | null;
    rotationSpeedGraph2: Curve | null;
    colorMap: Texture | null;
    colorMapAsset: AssetReference | null;
    blendType: number;
    stretch: number;
    alignToMotion: boolean;
    animTilesX: number;
    animTilesY: number;
    animNumFrames: number;
    animSpeed: number;

    /** Starts what is not running: one emitter, or all that are no other's `onDeath`. */
    play(id?: string): void;
    /** The particles that there are live out their lives. */
    stop(id?: string): void;
    reset(): void;
    pause(): void;
    unpause(): void;
    isPlaying(): boolean;
    /** Lets out so many particles at once, from the first emitter unless it names another. */
    emit(count?: number, id?: string): void;
    /** Takes up changes that were made inside its curves. */
    rebuild(): void;
}
export type ParticleSystemOptions = Options<ParticleSystemComponent> & Record<string, unknown>;

/** How a 2D camera follows and zooms. `entity.camera` has `screenToWorld` and the rest. */
export interface Camera2dComponent extends Component {
    target: Entity | null;
    targetTag: string;
    zoom: number;
    minZoom: number;
    margin: number;
    smoothing: number;
    offsetX: number;
    offsetY: number;
    deadWidth: number;
    deadHeight: number;
    bounds: { left?: number; bottom?: number; right?: number; top?: number } | null;
    /** At the end of this tick, it jumps to its targets and its zoom. */
    snap(): void;
}
export type Camera2dOptions = Options<Camera2dComponent>;

export interface Light2dComponent extends Component {
    enabled: boolean;
    color: Color;
    intensity: number;
    radius: number;
    falloff: number;
}
export type Light2dOptions = Options<Light2dComponent>;

export interface BurstOptions {
    /** The way that the effect's +Y points. */
    direction?: { x: number; y: number; z?: number };
    scale?: number;
    tint?: ColorOption;
    /** So many particles at once, in place of each emitter's rate and bursts. */
    count?: number;
}

// These are only names to list.
export declare class SpriteComponentSystem {}
export declare class ParticleSystemComponentSystem {}
export declare class SpriteHandler {}
export declare class TextureAtlasHandler {}
