// The module 'rondo', which is also 'playcanvas', and the globals that scripts have. docs/script-api.md is its manual.
import type {
    AnimComponent, AnimOptions, AssetReference, AssetRegistry, DroppedFile, GSplatComponent, GSplatOptions,
    MorphInstance, Texture,
} from './assets.js';
import type { Body2dComponent, Collider2dComponent } from './bodies2d.js';
import type {
    BurstOptions, Camera2dComponent, Camera2dOptions, Light2dComponent, Light2dOptions, ParticleSystemComponent,
    ParticleSystemOptions, SpriteComponent, SpriteOptions,
} from './flat.js';
import type { ElementComponent, Hud, ScreenComponent } from './hud.js';
import type { BoundingBox, Color, Mat4, Quat, Vec2, Vec3, Vec4 } from './math.js';
import type {
    Character, CollisionComponent, CollisionComponentSystem, CollisionOptions, RigidBodyComponent,
    RigidBodyComponentSystem, RigidBodyOptions,
} from './physics.js';
import type { Player, TouchDevice } from './players.js';
import type { AudioListenerComponent, SoundComponent, SoundComponentOptions, SoundComponentSystem } from './sound.js';

export * from './assets.js';
export * from './bodies2d.js';
export * from './constants.js';
export * from './flat.js';
export * from './hud.js';
export * from './math.js';
export * from './physics.js';
export * from './players.js';
export * from './sound.js';

// Events

export type Listener = (...args: any[]) => unknown;

/** One listener, as `on` and `once` return it. */
export declare class EventHandle {
    private constructor();
    readonly removed: boolean;
    off(): void;
    /** Adds another listener to the same handler. */
    on(name: string, callback: Listener, scope?: unknown): EventHandle;
    once(name: string, callback: Listener, scope?: unknown): EventHandle;
}

/** Something that fires named events. A listener ends with the script that added it. */
export declare class EventHandler {
    on(name: string, callback: Listener, scope?: unknown): EventHandle;
    once(name: string, callback: Listener, scope?: unknown): EventHandle;
    /** Removes the listeners that match as much as is given. */
    off(name?: string, callback?: Listener, scope?: unknown): this;
    /** Calls each listener at once, with up to eight arguments. */
    fire(name: string, ...args: unknown[]): this;
    hasEvent(name: string): boolean;
}

/** Resumes before `update`, this many ticks from now. */
export declare function waitTicks(count?: number): Promise<void>;
/** Resumes before `update`, on the first tick by which this much game time has passed. */
export declare function waitSeconds(seconds: number): Promise<void>;
/** Resumes with the event's first argument. */
export declare function waitEvent(handler: EventHandler, name: string): Promise<any>;

// Entities

/** Any one of its parts must match, and a part that is a list needs all of its tags. */
export type TagQuery = (string | string[])[];

/** A set of strings, which fires `add`, `remove` and `change`. */
export declare class Tags extends EventHandler {
    readonly size: number;
    /** In the order in which they were added. */
    list(): string[];
    has(...query: TagQuery): boolean;
    /** Returns whether any was new. */
    add(...tags: TagQuery): boolean;
    /** Returns whether any was there. */
    remove(...tags: TagQuery): boolean;
    clear(): void;
}

type Vector = [x: number, y: number, z: number] | [vector: Readonly<Vec3>];
type Rotation = [x: number, y: number, z: number, w: number] | [rotation: Readonly<Quat>];
type ColorOption = Readonly<Color> | number[];

interface ComponentKinds {
    anim: [AnimComponent, AnimOptions];
    sound: [SoundComponent, SoundComponentOptions];
    audiolistener: [AudioListenerComponent, { enabled?: boolean }];
    camera: [CameraComponent, CameraOptions];
    camera2d: [Camera2dComponent, Camera2dOptions];
    collision: [CollisionComponent, CollisionOptions];
    gsplat: [GSplatComponent, GSplatOptions];
    light: [LightComponent, LightOptions];
    light2d: [Light2dComponent, Light2dOptions];
    particlesystem: [ParticleSystemComponent, ParticleSystemOptions];
    sprite: [SpriteComponent, SpriteOptions];
    model: [RenderComponent, RenderOptions];
    render: [RenderComponent, RenderOptions];
    rigidbody: [RigidBodyComponent, RigidBodyOptions];
    body2d: [Body2dComponent, Partial<Pick<Body2dComponent, 'type' | 'gravityScale'>> & { velocity?: Vec2 | number[] }];
    collider2d: [Collider2dComponent, Partial<Omit<Collider2dComponent, keyof EventHandler | 'entity' | 'touching'>>];
    script: [ScriptComponent, ScriptComponentOptions];
    element: [ElementComponent, { [Key in keyof ElementComponent]?: ElementComponent[Key] | number[] }];
    screen: [ScreenComponent, { [Key in keyof ScreenComponent]?: ScreenComponent[Key] | number[] }];
}
type ComponentOf<Name> = Name extends keyof ComponentKinds ? ComponentKinds[Name][0] : Record<string, any>;
type OptionsOf<Name> = Name extends keyof ComponentKinds ? ComponentKinds[Name][1] : Record<string, unknown>;
type ComponentName = keyof ComponentKinds | (string & {});

/**
 * A thing in the world. A new one is outside the hierarchy, and so not enabled.
 * The vectors and matrices that it gives are its own and are reused: clone one to keep it. Angles are in degrees.
 */
export declare class Entity extends EventHandler {
    static readonly EVENT_DESTROY: 'destroy';
    constructor(name?: string, app?: AppBase);

    name: string;
    /** Reads whether it and all its ancestors are on, and writes its own flag. */
    enabled: boolean;
    readonly guid: string;
    /** Whose input it takes: its own number, else its nearest ancestor's, else 0. Null takes its own away. */
    get player(): number;
    set player(player: number | null);
    /** That player's actions and axes. */
    readonly input: Player;
    readonly tags: Tags;
    getGuid(): string;
    /** Copies it with its descendants. The copy has no parent. */
    clone(): this;
    /** Ends it and its descendants at once. */
    destroy(): void;

    readonly anim: AnimComponent | undefined;
    readonly sound: SoundComponent | undefined;
    readonly audiolistener: AudioListenerComponent | undefined;
    readonly camera: CameraComponent | undefined;
    readonly camera2d: Camera2dComponent | undefined;
    readonly character: Character | undefined;
    readonly collision: CollisionComponent | undefined;
    readonly element: ElementComponent | undefined;
    readonly gsplat: GSplatComponent | undefined;
    readonly light: LightComponent | undefined;
    readonly light2d: Light2dComponent | undefined;
    readonly particlesystem: ParticleSystemComponent | undefined;
    readonly sprite: SpriteComponent | undefined;
    /** The render component, if it was added under this older name. */
    readonly model: RenderComponent | undefined;
    readonly render: RenderComponent | undefined;
    readonly rigidbody: RigidBodyComponent | undefined;
    readonly body2d: Body2dComponent | undefined;
    readonly collider2d: Collider2dComponent | undefined;
    readonly screen: ScreenComponent | undefined;
    readonly script: ScriptComponent | undefined;
    /** The components that systems declare, by name: `entity.components.Ball.y`. */
    readonly components: Readonly<Record<string, any>>;
    /** Gives null if it has one already, or is destroyed. */
    addComponent<Name extends ComponentName>(type: Name, options?: OptionsOf<Name>): ComponentOf<Name>;
    removeComponent(type: ComponentName): void;

    readonly parent: Entity | null;
    readonly children: Entity[];
    /** The top of its hierarchy. */
    readonly root: Entity;
    /** The names from below the top of its hierarchy down to itself. */
    readonly path: string;
    readonly graphDepth: number;
    addChild(child: Entity): void;
    /** Adds a child without moving or turning it in the world. */
    addChildAndSaveTransform(child: Entity): void;
    insertChild(child: Entity, index: number): void;
    /** Disables nothing. */
    removeChild(child: Entity): void;
    /** Leaves its parent. */
    remove(): void;
    /** Keeps its local transform. */
    reparent(parent: Entity | null, index?: number): void;
    isAncestorOf(entity: Entity): boolean;
    isDescendantOf(entity: Entity): boolean;

    /** Visits it and its descendants, depth first. The searches below go the same way. */
    forEach(visit: (entity: Entity) => void, self?: unknown): void;
    /** Takes a function, or a property's name and the value wanted. */
    find(test: string | ((entity: Entity) => unknown), value?: unknown): Entity[];
    findOne(test: string | ((entity: Entity) => unknown), value?: unknown): Entity | null;
    findByName(name: string): Entity | null;
    findByGuid(guid: string): Entity | null;
    findByPath(path: string | string[]): Entity | null;
    /** Searches its descendants only. */
    findByTag(...query: TagQuery): Entity[];
    findComponent<Name extends ComponentName>(type: Name): ComponentOf<Name> | null;
    findComponents<Name extends ComponentName>(type: Name): ComponentOf<Name>[];
    findScript<T extends Script = AnyScript>(nameOrType: string | ScriptClass<T>): T | undefined;
    findScripts<T extends Script = AnyScript>(nameOrType: string | ScriptClass<T>): T[];

    /** Its -Z axis in the world. */
    readonly forward: Vec3;
    readonly right: Vec3;
    readonly up: Vec3;
    /** -1 if its world transform mirrors, else 1. */
    readonly worldScaleSign: number;
    getLocalPosition(): Vec3;
    getLocalRotation(): Quat;
    getLocalScale(): Vec3;
    getLocalEulerAngles(): Vec3;
    getLocalTransform(): Mat4;
    getPosition(): Vec3;
    getRotation(): Quat;
    getScale(): Vec3;
    getEulerAngles(): Vec3;
    getWorldTransform(): Mat4;
    setLocalPosition(...position: Vector): void;
    setLocalRotation(...rotation: Rotation): void;
    setLocalScale(...scale: Vector): void;
    setLocalEulerAngles(...degrees: Vector): void;
    setPosition(...position: Vector): void;
    setRotation(...rotation: Rotation): void;
    setEulerAngles(...degrees: Vector): void;
    setPositionAndRotation(position: Readonly<Vec3>, rotation: Readonly<Quat>): void;
    /** Moves it along the world's axes. */
    translate(...offset: Vector): void;
    /** Moves it along its own axes. */
    translateLocal(...offset: Vector): void;
    rotate(...degrees: Vector): void;
    rotateLocal(...degrees: Vector): void;
    /** Turns its forward axis to a point in the world. */
    lookAt(target: Readonly<Vec3>, up?: Readonly<Vec3>): void;
    lookAt(x: number, y: number, z: number, upX?: number, upY?: number, upZ?: number): void;
}

export declare const GraphNode: typeof Entity;
export type GraphNode = Entity;

// Scripts

export interface ScriptArgs {
    app: AppBase;
    entity: Entity;
    enabled?: boolean;
    attributes?: Record<string, any>;
}
export type ScriptClass<T extends Script = Script> = new (args: ScriptArgs) => T;
type AnyScript = Script & Record<string, any>;

/** The base of every script class. It fires `enable`, `disable`, `state` and `destroy`. */
export declare class Script extends EventHandler {
    static readonly EVENT_ENABLE: 'enable';
    static readonly EVENT_DISABLE: 'disable';
    static readonly EVENT_STATE: 'state';
    static readonly EVENT_DESTROY: 'destroy';
    static readonly EVENT_ATTR: 'attr';
    static readonly EVENT_ERROR: 'error';
    /** The name that it goes by. `SpinFast` is 'spinFast' unless it says otherwise. */
    static scriptName: string | null;
    /** Whether it is updated, and its timers run, while the game is paused. A field of an instance comes first. */
    static runsWhilePaused?: boolean;
    constructor(args: ScriptArgs);

    app: AppBase;
    entity: Entity;
    /** Reads whether it runs, and writes its own flag. */
    enabled: boolean;

    /** Once, the first time that it runs, after its attributes are set. */
    initialize?(): void;
    /** Once, after `initialize` of everything that starts with it. */
    postInitialize?(): void;
    /** Every tick. `dt` is the fixed step, in seconds. */
    update?(dt: number): void;
    /** Every tick, after every `update`. */
    postUpdate?(dt: number): void;
    /** After its class has been reloaded, with a shallow copy of the script as it was. */
    swap?(old: this & Record<string, any>): void;

    /** Takes it off its entity. */
    destroy(): void;
    /** Resumes before `update`, this many ticks from now. No wait outlives its script. */
    waitTicks(count?: number): Promise<void>;
    /** Resumes before `update`, on the first tick by which this much game time has passed. */
    waitSeconds(seconds: number): Promise<void>;
    /** Resumes with the event's first argument. */
    waitEvent(handler: EventHandler, name: string): Promise<any>;
}

export interface AttributeSchema {
    type: 'asset' | 'boolean' | 'curve' | 'entity' | 'json' | 'number' | 'rgb' | 'rgba' | 'string' | 'vec2' | 'vec3'
        | 'vec4';
    array?: boolean;
    default?: unknown;
    /** The fields of a 'json' attribute. */
    schema?: (AttributeSchema & { name: string })[];
    [editorHint: string]: unknown;
}

/** The attributes of a `createScript` type. Each converts what is assigned to it, and fires `attr`. */
export declare class ScriptAttributes {
    constructor(scriptType: typeof ScriptType);
    add(name: string, schema: AttributeSchema): void;
    remove(name: string): boolean;
    has(name: string): boolean;
    get(name: string): AttributeSchema | null;
}

/** The base of script types in PlayCanvas's older style. */
export declare class ScriptType extends Script {
    static readonly attributes: ScriptAttributes;
    /** Adds methods to the type. */
    static extend(methods: Record<string, unknown>): void;
    [member: string]: any;
}

/** Makes and registers a script type, whose methods go on its prototype. */
export declare function createScript(name: string): typeof ScriptType;
/** Lets a class be created by name, and be carried by clones. */
export declare function registerScript(type: ScriptClass, name?: string): void;

export interface SlotOptions {
    scope?: 'progress' | 'settings';
    /** In `progress`: a save keeps the whole game too, and a load resumes it. */
    snapshot?: boolean;
}

/** `app.saves`. Fires `load` with `{ scope, slot, data }` for each result, and `resume` once a saved game is back. */
export interface Saves extends EventHandler {
    /** Whether scripts are being started only so that a saved game can be put in their place. */
    readonly resuming: boolean;
    /** Saves once this tick is complete. `data` is plain JSON, of up to 16 KiB. */
    save(slot: string, data?: Record<string, any>, options?: SlotOptions): void;
    /** Asks for a `load` event on a later tick. Its `data` is null for an empty slot. */
    load(slot: string, options?: SlotOptions): void;
}

/** Script classes by name: `app.scripts`. */
export declare class ScriptRegistry extends EventHandler {
    /** Returns false, and keeps the first, if the name is taken. */
    add(type: ScriptClass): boolean;
    remove(nameOrType: string | ScriptClass): boolean;
    get(name: string): ScriptClass | null;
    has(nameOrType: string | ScriptClass): boolean;
    list(): ScriptClass[];
    /** Describes the attributes that `create` may assign to a class. */
    addSchema(name: string, schema: { attributes: Record<string, AttributeSchema> }): void;
    getSchema(name: string): { attributes: Record<string, AttributeSchema> } | undefined;
}

export interface CreateOptions {
    enabled?: boolean;
    /** Assigned as they are. */
    properties?: Record<string, unknown>;
    /** Converted and assigned, where a schema describes them. */
    attributes?: Record<string, unknown>;
    /** Its place in the list; by default, last. */
    ind?: number;
}

export interface ScriptComponentOptions {
    enabled?: boolean;
    /** The names of registered classes to create, each with its entry in `scripts`. */
    order?: string[];
    scripts?: Record<string, CreateOptions>;
}

/** An entity's scripts: `entity.script`. Each is also a property of it, under its name. */
export declare class ScriptComponent extends EventHandler {
    private constructor();
    readonly entity: Entity;
    readonly scripts: Script[];
    enabled: boolean;
    /** Gives null if the entity has a script of this name, or if no class has the name yet. */
    create<T extends Script = AnyScript>(nameOrType: string | ScriptClass<T>, options?: CreateOptions): T | null;
    get<T extends Script = AnyScript>(nameOrType: string | ScriptClass<T>): T | null;
    has(nameOrType: string | ScriptClass): boolean;
    /** Returns whether there was such a script. */
    destroy(nameOrType: string | ScriptClass): boolean;
    /** Returns whether it moved. */
    move(nameOrType: string | ScriptClass, index: number): boolean;
    [scriptName: string]: any;
}

// Appearance

/** A surface. A change shows once `update` is called, on every entity that has the material. */
export declare class StandardMaterial {
    name: string;
    diffuse: Color;
    emissive: Color;
    emissiveIntensity: number;
    /** Counts only while `blendType` is not `BLEND_NONE`. */
    opacity: number;
    blendType: number;
    /** Counts only while `useMetalness` is on. */
    metalness: number;
    useMetalness: boolean;
    /** From 0, matte, to 1. With `glossInvert` it is the roughness. */
    gloss: number;
    glossInvert: boolean;
    /** `gloss`, from 0 to 100. */
    shininess: number;
    /** Without it, only `emissive` shows. */
    useLighting: boolean;
    /** Kept, and not drawn. */
    specular: Color;
    /** Kept, and not drawn. */
    ambient: Color;
    /** Anything but `CULLFACE_BACK` draws both sides. */
    cull: number;
    /** Above 0, the surface has holes where its diffuse map's alpha is under this. */
    alphaTest: number;
    /** The strength of the normal map. */
    bumpiness: number;
    diffuseMap: Texture | null;
    normalMap: Texture | null;
    /** It multiplies `emissive`, which starts black. */
    emissiveMap: Texture | null;
    /** One picture serves for these three, with occlusion in red, roughness in green and metalness in blue. */
    metalnessMap: Texture | null;
    glossMap: Texture | null;
    aoMap: Texture | null;
    /** Alpha comes from the diffuse map, so this counts only without one. */
    opacityMap: Texture | null;
    /** All maps share one tiling and offset: the diffuse map's, else the emissive or the normal map's. */
    diffuseMapTiling: Vec2;
    diffuseMapOffset: Vec2;
    normalMapTiling: Vec2;
    normalMapOffset: Vec2;
    emissiveMapTiling: Vec2;
    emissiveMapOffset: Vec2;
    metalnessMapTiling: Vec2;
    metalnessMapOffset: Vec2;
    glossMapTiling: Vec2;
    glossMapOffset: Vec2;
    aoMapTiling: Vec2;
    aoMapOffset: Vec2;
    opacityMapTiling: Vec2;
    opacityMapOffset: Vec2;
    update(): void;
    /** As for a mesh instance. */
    setParameter(name: string, value: number | ArrayLike<number>): void;
    copy(source: StandardMaterial): this;
    clone(): this;
    /** What had it gets the default material. */
    destroy(): void;
}

/** The one thing that a render component draws. */
export interface MeshInstance {
    readonly node: Entity;
    /** Its bounds in the world. */
    readonly aabb: BoundingBox;
    material: StandardMaterial;
    visible: boolean;
    castShadow: boolean;
    /** Null if it has no morph targets. */
    readonly morphInstance: MorphInstance | null;
    /** Overrides `material_diffuse`, `material_emissive` (both linear) or `material_opacity` for this entity alone. */
    setParameter(name: string, value: number | ArrayLike<number>): void;
    getParameter(name: string): { data: any } | undefined;
    deleteParameter(name: string): void;
}

/** The base of the engine's components. It fires `beforeremove`. */
export declare class Component extends EventHandler {
    protected constructor();
    readonly entity: Entity;
    enabled: boolean;
}

/** An option that is not listed is kept as a property, and not drawn. */
type Options<T, Names extends keyof T> = Partial<Pick<T, Names>> & { enabled?: boolean; [undrawn: string]: unknown };

export type RenderOptions = Options<RenderComponent, 'type' | 'material' | 'castShadows' | 'receiveShadows'>
    & { asset?: AssetReference };

/** Draws a primitive shape or a model: `entity.render`. */
export declare class RenderComponent extends Component {
    /** Each fills a unit cube, but a capsule is 2 tall. 'asset' draws `asset`, if there is one. */
    type: 'asset' | 'box' | 'capsule' | 'cone' | 'cylinder' | 'plane' | 'sphere';
    material: StandardMaterial;
    readonly meshInstances: MeshInstance[];
    /** A container, or one of its `renders`. It reads back as an id. */
    get asset(): number | null;
    set asset(asset: AssetReference);
    castShadows: boolean;
    receiveShadows: boolean;
    /** Kept, and not drawn. */
    layers: readonly number[];
    hide(): void;
    show(): void;
}

export type CameraOptions = { clearColor?: ColorOption }
    & Options<CameraComponent, 'fov' | 'nearClip' | 'farClip' | 'projection' | 'orthoHeight' | 'priority'>;

/** Looks along its entity's forward axis: `entity.camera`. */
export declare class CameraComponent extends Component {
    clearColor: Color;
    /** From the bottom of the view to its top, in degrees. */
    fov: number;
    nearClip: number;
    farClip: number;
    /** `PROJECTION_PERSPECTIVE` or `PROJECTION_ORTHOGRAPHIC`. */
    projection: number;
    /** From the middle of an orthographic view to its top. */
    orthoHeight: number;
    /** Of the enabled cameras, only the one with the highest draws. */
    priority: number;
    /** Kept, and not drawn. */
    rect: Vec4;
    readonly aspectRatio: number;
    readonly projectionMatrix: Mat4;
    readonly viewMatrix: Mat4;
    calculateAspectRatio(): number;
    /** The point under a pixel, `distance` from the camera or, if that is orthographic, from its near plane. */
    screenToWorld(x: number, y: number, distance: number, result?: Vec3): Vec3;
    /** The pixel at which a point shows. For a perspective camera, `z` is negative behind it. */
    worldToScreen(point: Readonly<Vec3>, result?: Vec3): Vec3;
}

export type LightOptions = { color?: ColorOption }
    & Options<LightComponent, 'type' | 'intensity' | 'range' | 'innerConeAngle' | 'outerConeAngle' | 'castShadows'>;

/** `entity.light`. One that a script adds shines along its entity's -Y. */
export declare class LightComponent extends Component {
    type: 'directional' | 'omni' | 'point' | 'spot';
    color: Color;
    intensity: number;
    range: number;
    /** From a spot's axis to where it starts to fade, in degrees. */
    innerConeAngle: number;
    outerConeAngle: number;
    castShadows: boolean;
    /** How far from the camera a directional light's shadows reach. A scene has one such distance. */
    shadowDistance: number;
    /** Kept, and not drawn, like the two below. */
    shadowBias: number;
    normalOffsetBias: number;
    shadowResolution: number;
}

export interface FogParams {
    type: 'none' | 'linear' | 'exp' | 'exp2';
    color: Color;
    /** For linear fog. */
    start: number;
    end: number;
    /** For the others. */
    density: number;
}

export interface Scene extends EventHandler {
    readonly root: Entity;
    ambientLight: Color;
    exposure: number;
    readonly fog: FogParams;
    /** An equirectangular panorama, which is seen all around and lights the scene. */
    skybox: Texture | null;
    /** Stands in for `skybox` while that is null. */
    envAtlas: Texture | null;
    skyboxIntensity: number;
    /** Only a turn about Y is drawn. */
    skyboxRotation: Quat;
}

// Input. `wasPressed` and `wasReleased` hold for one tick, and both hold after a tap within it.

export declare class KeyboardEvent {
    private constructor();
    /** One of the `KEY_` constants. */
    readonly key: number;
    readonly element: unknown;
    readonly event: PageKeyEvent;
}

/** Fires `keydown` and `keyup`. A key is a `KEY_` constant, or a letter. */
export declare class Keyboard extends EventHandler {
    static readonly EVENT_KEYDOWN: 'keydown';
    static readonly EVENT_KEYUP: 'keyup';
    constructor(element?: unknown, options?: object);
    isPressed(key: number | string): boolean;
    wasPressed(key: number | string): boolean;
    wasReleased(key: number | string): boolean;
    /** These two start and stop its events. */
    attach(element?: unknown): void;
    detach(): void;
}

export declare class MouseEvent {
    private constructor();
    /** In pixels from the top left of the view. */
    readonly x: number;
    readonly y: number;
    readonly dx: number;
    readonly dy: number;
    /** The one that went down or up, or `MOUSEBUTTON_NONE`. */
    readonly button: number;
    readonly buttons: boolean[];
    /** 1 towards the user, -1 away. */
    readonly wheelDelta: number;
    readonly altKey: boolean;
    readonly ctrlKey: boolean;
    readonly metaKey: boolean;
    readonly shiftKey: boolean;
    readonly element: unknown;
    readonly event: PagePointerEvent;
}

/** Fires `mousemove`, `mousedown`, `mouseup` and `mousewheel`. */
export declare class Mouse extends EventHandler {
    static readonly EVENT_MOUSEMOVE: 'mousemove';
    static readonly EVENT_MOUSEDOWN: 'mousedown';
    static readonly EVENT_MOUSEUP: 'mouseup';
    static readonly EVENT_MOUSEWHEEL: 'mousewheel';
    static isPointerLocked(): boolean;
    constructor(element?: unknown);
    isPressed(button: number): boolean;
    wasPressed(button: number): boolean;
    wasReleased(button: number): boolean;
    /** These two start and stop its events. */
    attach(element?: unknown): void;
    detach(): void;
    /** A window answers on a later tick. With none, nothing does. */
    enablePointerLock(success?: () => void, failure?: () => void): void;
    disablePointerLock(success?: () => void): void;
    disableContextMenu(): void;
    enableContextMenu(): void;
}

export interface GamePadButton {
    readonly value: number;
    readonly pressed: boolean;
    readonly touched: boolean;
    readonly wasPressed: boolean;
    readonly wasReleased: boolean;
}

/** One pad, in the standard layout. */
export interface GamePad {
    readonly id: string;
    readonly index: number;
    readonly connected: boolean;
    readonly axes: readonly number[];
    readonly buttons: GamePadButton[];
    getButton(button: number): GamePadButton;
    isPressed(button: number): boolean;
    wasPressed(button: number): boolean;
    wasReleased(button: number): boolean;
    isTouched(button: number): boolean;
    getValue(button: number): number;
    /** Zero inside the dead zone. */
    getAxis(axis: number): number;
    pulse(intensity: number, milliseconds: number,
        motors?: { strongMagnitude?: number; weakMagnitude?: number }): Promise<boolean>;
}

/** Fires `gamepadconnected` and `gamepaddisconnected`. A pad's `order` is its place in `current`. */
export declare class GamePads extends EventHandler {
    static readonly EVENT_GAMEPADCONNECTED: 'gamepadconnected';
    static readonly EVENT_GAMEPADDISCONNECTED: 'gamepaddisconnected';
    readonly current: readonly GamePad[];
    deadZone: number;
    isPressed(order: number, button: number): boolean;
    wasPressed(order: number, button: number): boolean;
    wasReleased(order: number, button: number): boolean;
    getAxis(order: number, axis: number): number;
    findById(id: string): GamePad | null;
    findByIndex(index: number): GamePad | null;
    poll(): GamePad[];
    /** Gives true for any pad that is there, since nothing comes back from one. */
    pulse(order: number, intensity: number, milliseconds: number): Promise<boolean>;
    pulseAll(intensity: number, milliseconds: number): Promise<boolean[]>;
    /** Stops its events. */
    destroy(): void;
}

// The app

/** Tells the size of the view, in pixels, and fires `resizecanvas`. */
export declare class GraphicsDevice extends EventHandler {
    static readonly EVENT_RESIZE: 'resizecanvas';
    private constructor();
    readonly width: number;
    readonly height: number;
    readonly clientRect: { width: number; height: number };
    readonly canvas: PageElement;
    readonly deviceType: string;
    readonly isWebGPU: boolean;
    readonly isWebGL2: boolean;
    /** Kept, and not used. */
    maxPixelRatio: number;
}

export declare function createGraphicsDevice(canvas?: unknown, options?: object): Promise<GraphicsDevice>;

export interface Devices {
    keyboard?: Keyboard;
    mouse?: Mouse;
    gamepads?: GamePads;
    touch?: TouchDevice;
}

export declare class AppOptions implements Devices {
    graphicsDevice?: GraphicsDevice;
    /** Not needed: every kind of component is always there. */
    componentSystems: unknown[];
    resourceHandlers: unknown[];
    keyboard?: Keyboard;
    mouse?: Mouse;
    gamepads?: GamePads;
    touch?: TouchDevice;
}

/** A scene of the game file. */
export declare class SceneRegistryItem {
    /** Its `name`, else its id. */
    readonly name: string;
    /** Its id. */
    readonly url: string;
    readonly loaded: true;
    readonly loading: false;
}

export declare class SceneRegistry {
    list(): SceneRegistryItem[];
    /** By id, else by name. */
    find(name: string): SceneRegistryItem | null;
    findByUrl(url: string): SceneRegistryItem | null;
    /** Replaces every entity with those of a scene at the end of this tick, then calls back. */
    changeScene(scene: string | SceneRegistryItem, callback?: (error: string | null, root?: Entity) => void): void;
}

export declare class CameraComponentSystem {}
export declare class LightComponentSystem {}
export declare class RenderComponentSystem {}
export declare class ScriptComponentSystem {}

/**
 * The game as a whole. There is one, which `new` gives. It fires `initialize`, `postinitialize`, `update`, `start`,
 * `destroy`, `filedrop`, and the events of other kinds of rule.
 */
export declare class AppBase extends EventHandler {
    /** Labels and widgets. */
    readonly hud: Hud;
    static getApplication(): AppBase;
    constructor(canvas?: unknown);

    /** The parent of the scene's entities. */
    readonly root: Entity;
    readonly assets: AssetRegistry;
    readonly saves: Saves;
    readonly scene: Scene;
    readonly scenes: SceneRegistry;
    readonly scripts: ScriptRegistry;
    readonly systems: {
        readonly rigidbody: RigidBodyComponentSystem;
        readonly collision: CollisionComponentSystem;
        readonly sound: SoundComponentSystem;
    };
    readonly soundManager: SoundComponentSystem;
    playSound: SoundComponentSystem['playSound'];
    playMusic: SoundComponentSystem['playMusic'];
    stopMusic: SoundComponentSystem['stopMusic'];
    readonly graphicsDevice: GraphicsDevice;
    /** How many ticks have been completed. */
    readonly frame: number;
    /** It takes effect on the next tick. Only scripts with `runsWhilePaused` are then updated. */
    paused: boolean;
    /** 0 is a pause in which every script is still updated, with a `dt` of 0. */
    timeScale: 0 | 1;
    readonly players: readonly Player[];
    keyboard: Keyboard;
    mouse: Mouse;
    gamepads: GamePads;
    touch: TouchDevice;

    /** The entry scene again, with no score, at the end of this tick. */
    restart(): void;
    restartScene(): void;
    /** Closes the window. */
    quit(): void;

    /** With no argument, or one of plain JSON, the event also reaches the other kinds of rule, on the next tick. */
    fire(name: string, ...args: unknown[]): this;
    /** The active entities that have all of these systems' components, oldest first. */
    query(...components: string[]): Entity[];
    /** Makes an entity from the game's or a system's prefab, or from a template entity. */
    instantiate(prefab: string): Entity;
    /** Plays one of the game's `effects` at a point. */
    burst(effect: string, position: { x: number; y: number; z?: number }, options?: BurstOptions): void;
    /** Shakes the view of one player, or of all, by so many units at first. */
    shakeCamera(amount?: number, seconds?: number, player?: number): void;
    /** The entity with this id in the game file, or this `guid`. */
    getEntityFromIndex(id: string): Entity | undefined;

    /** Debug lines show until the next tick, over everything else. They are white unless given a colour. */
    drawLine(start: Readonly<Vec3>, end: Readonly<Vec3>, color?: Readonly<Color>, depthTest?: boolean): void;
    /** Two positions a line. A line has the colour of its first. */
    drawLines(positions: Readonly<Vec3>[], colors?: Readonly<Color> | Readonly<Color>[], depthTest?: boolean): void;
    /** Three numbers a position, and four a position's colour. */
    drawLineArrays(positions: number[], colors?: Readonly<Color> | number[], depthTest?: boolean): void;
    drawWireSphere(center: Readonly<Vec3>, radius: number, color?: Readonly<Color>, segments?: number,
        depthTest?: boolean): void;
    drawWireAlignedBox(min: Readonly<Vec3>, max: Readonly<Vec3>, color?: Readonly<Color>, depthTest?: boolean,
        layer?: unknown, matrix?: Readonly<Mat4>): void;

    /** Takes the devices, and makes the ambient light black. */
    init(options?: AppOptions): void;
    /** Fires `start`. Ticks come whether or not this is called. */
    start(): void;
    /** Fires `destroy`, destroys every entity, and drops the app's listeners. */
    destroy(): void;
    /** The view always fills the window, whatever these say. */
    readonly fillMode: string;
    readonly resolutionMode: string;
    setCanvasFillMode(mode: string, width?: number, height?: number): void;
    setCanvasResolution(mode: string, width?: number, height?: number): void;
    resizeCanvas(width?: number, height?: number): { width: number; height: number };
    updateCanvasSize(): void;
    isHidden(): boolean;
}

/** `AppBase`, with `init` called already. */
export declare class Application extends AppBase {
    constructor(canvas?: unknown, options?: Devices & Record<string, unknown>);
}

export declare const app: Application;

export declare const platform: Readonly<
    { name: string } & Record<'browser' | 'desktop' | 'mobile' | 'touch' | 'gamepads', boolean>>;

/** Game time, in milliseconds. */
export declare function now(): number;

// The stand-in page

export interface PageEvent {
    readonly type: string;
    readonly target: unknown;
    readonly timeStamp: number;
    preventDefault(): void;
    stopPropagation(): void;
    stopImmediatePropagation(): void;
}

type Modifiers = Readonly<Record<'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey', boolean>>;
export type PageKeyEvent = PageEvent & Modifiers & Readonly<{ code: string; key: string; keyCode: number; repeat: false }>;
export type PagePointerEvent = PageEvent & Modifiers
    & Readonly<Record<`${'client' | 'movement' | 'offset' | 'page'}${'X' | 'Y'}` | 'button' | 'buttons', number>>;

type PageEventOf<Type> = Type extends 'keydown' | 'keyup' ? PageKeyEvent
    : Type extends 'drop' ? PageEvent & { readonly dataTransfer: { readonly files: DroppedFile[] } }
    : Type extends 'wheel' ? PagePointerEvent & { readonly deltaY: number }
    : Type extends `${'mouse' | 'pointer'}${'down' | 'move' | 'up'}` | 'click' | 'contextmenu' ? PagePointerEvent
    : PageEvent & Record<string, any>;
type ChangeListeners = <Type extends string>(type: Type, listener: (event: PageEventOf<Type>) => unknown,
    options?: boolean | { capture?: boolean; once?: boolean; passive?: boolean }) => void;

export interface PageTarget {
    addEventListener: ChangeListeners;
    removeEventListener: ChangeListeners;
    dispatchEvent(event: PageEvent): boolean;
}

/** It shows nothing, and its size is always that of the view. */
export interface PageElement extends PageTarget {
    id: string;
    width: number;
    height: number;
    readonly clientWidth: number;
    readonly clientHeight: number;
    readonly style: Record<string, string>;
    appendChild<T>(child: T): T;
    focus(): void;
    getBoundingClientRect(): Record<'x' | 'y' | 'left' | 'top' | 'right' | 'bottom' | 'width' | 'height', number>;
}

declare global {
    /** Every search of it finds the one canvas. */
    const document: PageTarget & {
        readonly body: PageElement;
        getElementById(id: string): PageElement;
        querySelector(selector: string): PageElement;
        createElement(tag: string): PageElement;
    };
    const window: typeof globalThis & PageTarget & { focus(): void };
    var innerWidth: number, innerHeight: number, devicePixelRatio: number;
    var addEventListener: ChangeListeners, removeEventListener: ChangeListeners;
    var Event: new (type: string, options?: { bubbles?: boolean }) => PageEvent;
    var CustomEvent: new (type: string, options?: { bubbles?: boolean; detail?: unknown }) => PageEvent;
    /** The module 'rondo', for scripts that are not modules. */
    var pc: typeof import('./rondo.js');

    /** On game time. A timer ends with the script that made it. */
    function setTimeout(callback: Listener, milliseconds?: number, ...args: unknown[]): number;
    function setInterval(callback: Listener, milliseconds?: number, ...args: unknown[]): number;
    function clearTimeout(id?: number): void;
    function clearInterval(id?: number): void;
    /** Calls back on the next tick. */
    function requestAnimationFrame(callback: (milliseconds: number) => unknown): number;
    function cancelAnimationFrame(id: number): void;
    /** `now` is game time, in milliseconds. */
    var performance: { now(): number };
    var console: Record<'assert' | 'debug' | 'dir' | 'error' | 'info' | 'log' | 'table' | 'warn',
        (...values: unknown[]) => void>;
}
