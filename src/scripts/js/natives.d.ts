// What the bindings_*.cpp files give the engine's modules. A game cannot reach any of it directly.
import type { Entity } from './entity.mjs';
import type { Channel, EventHandler } from './events.mjs';
import type { Mat4, Quat, Vec3 } from './math/index.mjs';
import type { Possession } from './ownership.mjs';
import type { Script } from './script.mjs';
import type { CreateOptions, ScriptComponent } from './script_component.mjs';
import type { AWAITED, GIVEN, LISTENERS, OWNED, PARTS, SCENE, TAGS, VIEWS } from './symbols.mjs';
import type { Tags } from './tags.mjs';

// Most objects never need what they keep under a symbol, so each of those properties is made on first use.
declare module './events.mjs' {
    interface EventHandler {
        [LISTENERS]?: Map<string, Channel>;
    }
}

type Vector = [x: number, y: number, z: number] | [vector: Vec3];
type Rotation = [x: number, y: number, z: number, w: number] | [rotation: Quat];

export declare class EntityBase extends EventHandler {
    [PARTS]?: Record<string, any>;
    [TAGS]?: Tags;
    [VIEWS]?: Record<string, any>;

    constructor(name: string);
    name: string;
    enabled: boolean;
    readonly guid: string;
    readonly parent: Entity | null;
    readonly children: Entity[];
    readonly script: ScriptComponent | undefined;
    isDescendantOf(entity: Entity): boolean;
    addChild(child: Entity): void;
    insertChild(child: Entity, index: number): void;
    remove(): void;
    destroy(): void;
    clone(): this;
    findByName(name: string): Entity | null;

    readonly forward: Vec3;
    readonly right: Vec3;
    readonly up: Vec3;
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
    setPositionAndRotation(position: Vec3, rotation: Quat): void;
    translate(...offset: Vector): void;
    translateLocal(...offset: Vector): void;
    rotate(...degrees: Vector): void;
    rotateLocal(...degrees: Vector): void;
    lookAt(target: Vec3, up?: Vec3): void;
    lookAt(x: number, y: number, z: number, upX?: number, upY?: number, upZ?: number): void;
}

export declare class ScriptBase extends EventHandler {
    [OWNED]?: Map<Possession, boolean>;
    [GIVEN]?: Record<string, any>;
    [SCENE]?: Record<string, any>;

    enabled: boolean;
    destroy(): void;
}

export declare class ScriptComponentBase extends EventHandler {
    [AWAITED]?: Map<unknown, CreateOptions>;

    readonly entity: Entity;
    enabled: boolean;
    readonly scripts: Script[];
}

/** What the simulation knows of a model, a picture or a cloud of splats. -1 stands for no index. */
export interface FileOutline {
    type: 'container' | 'gsplat' | 'texture';
    /** `rest` is a position, a rotation and a scale. */
    nodes: { name: string, parent: number, mesh: number, rest: number[], weights: number[] }[];
    clips: { name: string, seconds: number }[];
    /** For each mesh, the names of its morph targets. */
    targets: string[][];
    bounds: number[];
}

export interface Natives {
    // bindings_entity.cpp and bindings_transform.cpp
    EntityBase: typeof EntityBase;
    /** A new array, unlike `children`. */
    childList(entity: Entity): Entity[];
    /** The descendants that have this tag or, without one, any tag. */
    findTagged(entity: Entity, tag?: string): Entity[];
    /** Undefined for a destroyed entity that had none. */
    tagList(entity: Entity): string[] | undefined;
    hasTag(entity: Entity, tag: string): boolean;
    /** Returns whether that changed anything. */
    setTag(entity: Entity, tag: string, present: boolean): boolean;
    isAlive(entity: Entity): boolean;
    /** Gives a system's entity a place under the root, so that its end is heard. */
    adopt(entity: Entity): void;
    /** During a clone: the copy of an entity in the subtree, or any other entity itself. */
    cloneOf(entity: Entity): Entity;

    // bindings_script.cpp
    ScriptBase: typeof ScriptBase;
    ScriptComponentBase: typeof ScriptComponentBase;
    addScriptComponent(entity: Entity, enabled: boolean): ScriptComponent | null;
    removeScriptComponent(component: ScriptComponent): void;
    findScript(component: ScriptComponent, name: unknown): Script | null;
    /** Adds it in silence. False if the entity has lost its component, or has a script of this name. */
    attachScript(entity: Entity, script: Script, name: string, index: unknown, refreshesAttributes: boolean): boolean;
    /** Likewise for a C++ class. Undefined if there is none of this name. */
    attachNative(entity: Entity, name: string, enabled: boolean, index: unknown, json: string): Script | null | undefined;
    /** Fires `create`, and starts the script if it runs. */
    announceScript(script: Script): void;
    moveScript(script: Script, index: number): boolean;
    /** Whether it has not been destroyed. */
    isLive(script: Script): boolean;
    /** The script on whose behalf the engine is running code. */
    running(): Script | undefined;
    callAs(script: Script | undefined, callback: Function, self: unknown, ...args: unknown[]): unknown;

    // bindings_component.cpp
    componentNames(): string[];
    componentId(name: string): number | undefined;
    fieldNames(component: number): string[];
    hasComponent(entity: Entity, component: number): boolean;
    setComponent(entity: Entity, component: number, present: boolean): void;
    getField(entity: Entity, component: number, field: number): unknown;
    setField(entity: Entity, component: number, field: number, value: unknown): void;
    query(...components: number[]): Entity[];

    // bindings_presentation.cpp
    /** In the order that appearance/columns.mjs names them. */
    appearanceIds(): number[];
    /** An entity that is drawn as another gets a copy of its own. */
    ownAppearance(entity: Entity): void;
    /** Takes colour, opacity, emissive colour, metalness and roughness. False if it has no primitive. */
    paint(entity: Entity, ...values: number[]): boolean;
    isLackingExport(name: string): boolean;
    isLackingComponent(name: string): boolean;
    /** Throws an error that says that Rondo lacks this. */
    lacks(what: string): never;
    /** Set by lacking.mjs, for the module loader. */
    standIn(name: string): unknown;
    /** Runs one of the engine's modules, by its path from index.mjs, unless it has run. */
    load(path: string): void;

    // bindings_assets.cpp. Those that read a file wait for it, and give a string that says why if it does not load.
    prefetch(path: string): void;
    warnOfLoad(reason: string): void;
    /** Those of the importer. */
    reportWarnings(path: string): void;
    outlineOf(path: string): FileOutline | string;
    /** The low corner, then the high one, of a mesh of a model that has loaded. */
    meshBounds(path: string, mesh: number): number[];
    /** A collider's numbers, if there are any triangles. Of the whole model if `mesh` is undefined. */
    meshShape(path: string, mesh: number | undefined, convex: boolean, ...scale: number[]): unknown;
    /** The sprite's, the emitters', the 2D camera's and the 2D light's. */
    flatIds(): number[];
    shows(entity: Entity, component: number): boolean;
    pictureSize(path: string): number[];
    burst(effect: string, ...numbers: number[]): void;
    shake(amount: number, seconds: number, player?: number): void;
    emitParticles(entity: Entity, emitter: number, count: number): void;
    playClip(entity: Entity, clip: string, loop: boolean, seconds: number, rate: number, fadeTicks: number): void;
    setClipRates(entity: Entity, current: number, previous: number): void;
    seekClip(entity: Entity, seconds: number): void;
    /** The seconds of its clip, with no looping or stopping, and the share of the fade to it that is done. */
    clipProgress(entity: Entity): number[];
    /** Set by assets/index.mjs, for a module whose top level is still waiting. Returns whether it did anything. */
    unblockModule?: () => boolean;

    // bindings_physics.cpp. With no physics, or a destroyed entity, those that take an entity do nothing.
    /** Whether the simulation has a 'collision', a 'rigidbody' or a 'character' for it. */
    hasPhysical(entity: Entity, kind: string): boolean;
    /** In the order of `SETTINGS`, in physics/rigidbody.mjs. */
    body(entity: Entity): number[];
    /** A setting that is undefined stays as it is. */
    setBody(entity: Entity, fresh: boolean, ...settings: (number | undefined)[]): void;
    makeTrigger(entity: Entity): void;
    removeBody(entity: Entity): void;
    /** shape_numbers.hpp describes these. */
    collider(entity: Entity): number[];
    setCollider(entity: Entity, shape: number[] | undefined): void;
    /** Changes when anything below the entity is added, moved or switched. */
    subtreeDigest(entity: Entity): number;
    isEnabledBelow(entity: Entity, ancestor: Entity): boolean;
    getVelocity(entity: Entity, angular: boolean, into: Vec3): void;
    setVelocity(entity: Entity, angular: boolean, x: number, y: number, z: number): void;
    push(entity: Entity, kind: number, x: number, y: number, z: number): void;
    teleport(entity: Entity, x: number, y: number, z: number, ...rotation: (number | undefined)[]): void;
    wake(entity: Entity): void;
    isAwake(entity: Entity): boolean;
    isGrounded(entity: Entity): boolean;
    steer(entity: Entity, x: number, z: number, jump: boolean): void;
    /** Undefined in a game without physics. */
    gravity(): number[] | undefined;
    setGravity(x: number, y: number, z: number): void;
    /** Takes start, end, group, mask and whether to find all. Gives each entity, then its point, normal and fraction. */
    raycast(...ray: (number | boolean)[]): any[];
    overlapSphere(...sphere: number[]): any[];
    connectPhysics(beforeStep: Function, collide: Function, overlap: Function, part: Function): void;
    watchContacts(entity: Entity, interest: number): void;
    watchAllContacts(all: boolean): void;

    // saving/bindings.cpp
    /** A save if it has `json`, else a load. */
    requestStorage(scope: string, slot: string, withSnapshot: boolean, json?: string): void;
    /** The runtime's own number for arrays, for maps, for proxies and so on. */
    kindOf(object: object): number;
    /** Undefined for anything but an entity. */
    handleOf(value: unknown): number | undefined;
    /** Whether it is alive or not. */
    entityOf(handle: number): Entity;
    /** Undefined for anything but a script that is on an entity. */
    scriptNameOf(value: unknown): string | undefined;
    /** Runs one of the game's files, unless it has run or the game does not have it. */
    loadFile(path: string): void;

    // bridge_reload.cpp
    /** With those of `#private` members. */
    ownKeys(object: object): PropertyKey[];
    /** Whether the top level of one of the game's files is running. */
    isLoadingFile(): boolean;
    /** Those in JavaScript, in the order of updates. */
    allScripts(): Script[];
    /** Says what its reloaded class is called and has. Returns whether it has had its `initialize`. */
    refit(script: Script, name: string, updates: boolean, postUpdates: boolean): boolean;
    refuseFile(code: string, message: string, hint: string, file: string): never;
    warnOfFile(code: string, message: string, hint: string, file: string): void;

    // bodies2d.cpp. In a 3D game each gives null.
    has2d(entity: Entity, body: boolean): boolean;
    remove2d(entity: Entity, body: boolean): void;
    /** 1 if it is static, and its gravity's scale. */
    body2d(entity: Entity): number[];
    setBody2d(entity: Entity, isStatic: boolean, gravityScale: number): true;
    velocity2d(entity: Entity, vertical: boolean): number;
    setVelocity2d(entity: Entity, x: number, y: number): true;
    /** A bit each for down, up, left and right. */
    touching2d(entity: Entity): number;
    /** Width, height, sensor, oneWay, category and mask; the defaults, if it has none. */
    collider2d(entity: Entity): number[];
    setCollider2d(entity: Entity, ...values: number[]): true;

    // bindings_players.cpp
    playerCount(): number;
    isPresent(player: number): boolean;
    isPressed(player: number, action: string): boolean;
    wasPressed(player: number, action: string): boolean;
    axis(player: number, name: string): number;
    look(player: number): [number, number];
    pointer(player: number): [number, number] | null;
    aim(player: number, height: number): [number, number, number] | null;
    seatOf(entity: Entity): number;
    setSeat(entity: Entity, player: number | null): void;
    rumble(player: number, seconds: number, strong: number, weak: number, pad?: number): void;
    capturePointer(player: number, captured: boolean): void;
    rebind(player: number, name: string): void;
    resetControls(player: number): void;
    labelControls(player: number): void;
    quit(): void;
    /** 0 if game time is to go on. */
    nextPause(): number;
    setNextPause(paused: boolean, updatesAll?: boolean): void;
    restart(wholeGame: boolean): void;

    // bindings_app.cpp
    connect(host: object): void;
    root(): Entity;
    /** How many ticks have begun. */
    now(): number;
    ticksPerSecond(): number;
    /** When `ringNext` should be called, in ticks. Below zero means after the running callback. */
    setNextDue(time: number): void;
    emit(name: string, json: string): void;
    /** From a system's prefab, else from the entity with this id. */
    instantiate(prefab: string): Entity;
    findById(id: string): Entity | null;
    entityIds(): string[];
    /** Names and paths, in turn. */
    assets(): string[];
    /** Ids and names, in turn. */
    scenes(): string[];
    changeScene(index: number): void;
    callerFile(): string;
    /** Two points, and 0xRRGGBBAA. */
    drawLine(...numbers: number[]): void;
    /** The class, the field and the comment of each attribute, in turn. */
    attributeComments(file: string): string[];
    /** Each of these three ends with keys and their values, in turn. A label replaces any with its id. */
    hudAdd(id: string, kind: string, ...keys: unknown[]): void;
    hudPopup(...keys: unknown[]): void;
    hudChange(id: string, ...keys: unknown[]): void;
    hudRemove(id: string): void;
    hudKind(id: string): string | undefined;
    hudKeys(): string[];
    /** `key` is a place among `hudKeys`. */
    hudRead(id: string, key: number): any;
    hudSize(): number[];
    /** A hint for a misspelt word, or nothing. */
    suggest(word: string, candidates: string[], onlyIfNear?: boolean): string;
    /** These two report on the attachment that is being made, at a path into its attributes. */
    refuse(code: string, message: string, hint: string, path: (string | number)[]): never;
    warn(code: string, message: string, hint: string, path: (string | number)[]): void;

    // bindings_sound.cpp

    /** Of the components `sound`, `audiolistener` and `musicTrack`. */
    soundIds(): number[];
    checkSoundName(name: string, isBus: boolean): void;
    /** A string says why it cannot be played. */
    soundSeconds(asset: string): number | string;
    playSound(asset: string, bus: string, ...numbers: number[]): void;
    playMusic(asset: string, volume: number, loop: boolean, ...seconds: number[]): void;
    fadeBus(bus: string, level: number, seconds: number): void;
    duckBus(bus: string, level: number, seconds: number): void;
    busLevel(bus: string): number;
    recallMix(snapshot: string, seconds: number): void;
    /** Gives whether the component is switched on, on an active entity. */
    wakeSound(entity: Entity): boolean;
    /** Gives the voice's id, or 0. */
    playSlot(entity: Entity, slot: string): number;
    /** For these two, a slot of null and an id of 0 stand for any. */
    steerVoices(entity: Entity, slot: string | null, id: number, order: number): void;
    changeVoices(entity: Entity, slot: string | null, id: number, volume?: number, pitch?: number, loop?: boolean,
        seconds?: number): void;
}

declare global {
    const performance: { now(): number };
    function setTimeout(callback: Function, milliseconds?: number, ...args: unknown[]): number;
    function setInterval(callback: Function, milliseconds?: number, ...args: unknown[]): number;
    function clearTimeout(id?: number): void;
    function clearInterval(id?: number): void;
}
