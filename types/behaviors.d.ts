// Behavior scripts: their input, results and globals. docs/behavior-scripts.md is the manual.
//
//     /** @import { Hooks, Input2d } from './types/behaviors.js' */
//     /** @satisfies {Hooks<Input2d<{ hits: number }>>} */
//     ({ onUpdate(input) { ... } });
import type { LabelKeys, WidgetKeys } from './hud.js';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };
export interface Vector2 { x: number; y: number }
export interface Vector3 { x: number; y: number; z: number }
export type Quaternion = [x: number, y: number, z: number, w: number];

// Entities

export interface EntityRecord {
    id: string;
    /** The id in the game file that it came from. */
    source: string;
    tags: string[];
    props: Record<string, any>;
    /** False only in `onDestroy`. */
    active: boolean;
    /** Only with a `health` behavior. */
    health?: number;
}

export interface Listed2d extends EntityRecord, Vector2 {
    /** As displayed, in radians. */
    rotation: number;
}
export interface Entity2d extends Listed2d {
    velocityX: number;
    velocityY: number;
    touching: { down: boolean; up: boolean; left: boolean; right: boolean };
}
export interface Found2d extends Omit<Entity2d, 'touching'> { grounded: boolean }

export interface Entity3d extends EntityRecord {
    position: Vector3;
    velocity: Vector3;
    /** False for anything but a character. */
    grounded: boolean;
    rotation: Quaternion;
}

// Events

export type Phase = 'enter' | 'stay' | 'exit';
export type Target = { entityId: string } | { tag: string };

export interface Trigger { kind: 'trigger'; event: string; entityId: string; payload?: any; target?: Target }
export interface Contact2d {
    kind: 'contact'; entityId: string; otherId: string; phase: Phase; normalX: number; normalY: number;
}
export interface Contact3d {
    kind: 'contact'; sceneId: string; entityId: string; otherId: string; phase: Phase; sensor: boolean; normal: Vector3;
}
export type GameEvent =
    | Trigger
    | { kind: 'collected'; entityId: string; byId: string; score: number }
    | { kind: 'win'; score: number }
    | { kind: 'sceneTransition'; sceneId: string }
    | { kind: 'audio'; action: 'start'; assetId: string; voiceId: string; volume: number };

/** What a contact hook is given. */
export interface Touch { otherId: string; phase: Phase; sensor: boolean }

// Input

export type Params = Record<string, number | boolean | string | Vector2 | Vector3 | null>;

/** What one player is doing. */
export interface PlayerInput {
    pressed: string[];
    justPressed: string[];
    axes: Record<string, number | undefined>;
    look: Vector2;
    /** From the middle of the view, to the right and up, in halves of its height. */
    pointer: Vector2 | null;
    /** The point of the world under the pointer: in 3D, at this entity's height. */
    aim: Vector3 | null;
}

/** What it has of `PlayerInput` is that of the entity's own player. */
export interface Input<State = any, P = Params> extends PlayerInput {
    /** Paused ticks count only for a script that has `runsWhilePaused`. */
    tick: number;
    /** Null until the script returns one. A hook may edit its members in place. */
    state: State | null;
    /** The next number of the game's stream, in [0, 1). */
    random(): number;
    player: number;
    players: (PlayerInput & { present: boolean })[];
    paused: boolean;
    sceneId: string;
    score: number;
    won: boolean;
    /** Only if the behavior declares `params`. */
    params: P;
    /** Only on a tick that brings the answer to a `load`. */
    loaded?: { scope: 'progress' | 'settings'; slot: string; data: Record<string, any> | null }[];
}

export interface Input2d<State = any, P = Params> extends Input<State, P> {
    events: (GameEvent | Contact2d)[];
    entity: Entity2d;
    /** The active entities that have a collider or a camera. */
    world: Listed2d[];
}

export type QueryResult =
    | { queryId: string; entityId?: string; position?: Vector3; normal?: Vector3; distance?: number }
    | { queryId: string; hits: { entityId: string; position: Vector3 }[]; truncated: boolean };

export interface Input3d<State = any, P = Params> extends Input<State, P> {
    events: (GameEvent | Contact3d)[];
    entity: Entity3d;
    world: Entity3d[];
    contractVersion: 3;
    /** In radians. */
    camera: { yaw: number; pitch: number };
    queries: QueryResult[];
}

// Commands. docs/behavior-commands.md says what each does and needs.

type Scope = 'progress' | 'settings';

export type SharedCommand =
    | { kind: 'emit'; event: string; payload?: Json; target?: Target }
    | { kind: 'despawn'; entityId: string }
    | { kind: 'sceneTransition'; sceneId: string }
    | { kind: 'damage' | 'heal'; amount: number; entityId?: string }
    | { kind: 'hud'; id: string; text: string; entityId?: string } & Omit<LabelKeys, 'entity'>
    | { kind: 'ui'; id: string; entityId?: string } & Omit<WidgetKeys, 'entity'>
    | { kind: 'playAnimation'; clip: string }
    | { kind: 'setProp'; key: string; value: Json }
    | { kind: 'removeProp'; key: string }
    | { kind: 'emitParticles'; emitter?: string; count?: number }
    | {
        kind: 'burst'; effect: string; x?: number; y?: number; z?: number; rotation?: number; direction?: Vector3;
        scale?: number; tint?: string; count?: number;
    }
    | {
        kind: 'setSprite'; frame?: number; layer?: number; visible?: boolean; flipY?: boolean; flash?: number;
        glow?: number; speed?: number;
    }
    | { kind: 'setLight'; intensity?: number; radius?: number; color?: string }
    | { kind: 'stopParticles'; emitter?: string }
    | { kind: 'shakeCamera'; amount?: number; seconds?: number; player?: number }
    | { kind: 'setCamera'; zoom?: number; targetId?: string; snap?: boolean; player?: number }
    | { kind: 'drawLine'; from: Vector2 | Vector3; to: Vector2 | Vector3; color?: string }
    | { kind: 'playSound'; assetId: string; volume?: number; pitch?: number; pan?: number; bus?: string;
        spatial?: boolean; minDistance?: number }
    | { kind: 'playMusic'; assetId: string; volume?: number; loop?: boolean; fadeTicks?: number }
    | { kind: 'stopMusic'; fadeTicks?: number }
    | { kind: 'soundSlot'; slot: string; action?: 'play' | 'pause' | 'resume' | 'stop' }
    | { kind: 'setBusVolume'; bus: string; volume: number; fadeTicks?: number }
    | { kind: 'setPlayer'; player: number }
    | { kind: 'rumble'; seconds?: number; strong?: number; weak?: number; player?: number }
    | { kind: 'capturePointer'; captured?: boolean; player?: number }
    | { kind: 'rebind'; name: string; player?: number }
    | { kind: 'resetControls' | 'labelControls'; player?: number }
    | { kind: 'pause'; paused?: boolean }
    | { kind: 'restart'; scope?: 'game' | 'scene' }
    | { kind: 'quit' }
    | { kind: 'log'; message: string; level?: 'log' | 'warning' | 'error' }
    | { kind: 'save'; slot: string; data: Record<string, Json>; scope?: Scope; snapshot?: boolean }
    | { kind: 'load'; slot: string; scope?: Scope; snapshot?: boolean };

export type Command2d =
    | SharedCommand
    | { kind: 'setVelocity' | 'setPosition'; x: number; y: number }
    | { kind: 'setVisual'; tint?: string; opacity?: number; rotation?: number; scaleX?: number; scaleY?: number;
        flipX?: boolean }
    | { kind: 'spawn'; prefabId: string; x?: number; y?: number; velocityX?: number; velocityY?: number };

export type QueryShape =
    | { kind: 'box'; halfExtents: Vector3 }
    | { kind: 'sphere'; radius: number }
    | { kind: 'capsule'; radius: number; halfHeight: number };

export type Command3d =
    | SharedCommand
    | { kind: 'characterIntent'; movement: Vector3; jump?: boolean }
    | { kind: 'setVelocity'; velocity: Vector3 }
    | { kind: 'impulse'; impulse: Vector3 }
    | { kind: 'addForce'; force: Vector3 }
    | { kind: 'addTorque'; torque: Vector3 }
    | { kind: 'addForceAtPoint'; force: Vector3; point: Vector3 }
    | { kind: 'teleport'; position: Vector3; rotation?: Quaternion; resetVelocity?: boolean }
    | { kind: 'setKinematicPose'; position: Vector3; rotation?: Quaternion }
    | { kind: 'setVisual'; rotation?: Quaternion; scale?: Vector3; opacity?: number }
    | { kind: 'spawn'; prefabId: string; position?: Vector3; rotation?: Quaternion; velocity?: Vector3 }
    | { kind: 'setAnimParam'; name: string; value: boolean | number }
    | { kind: 'rayQuery'; queryId: string; origin: Vector3; direction: Vector3; maxDistance: number; mask?: number }
    | { kind: 'shapeQuery'; queryId: string; shape: QueryShape; position: Vector3; rotation?: Quaternion;
        mask?: number; includeSensors?: boolean; maximumResults?: number };

// Scripts

export interface Result<I extends Input<any, any>> {
    state: I['state'];
    commands: (I extends Input3d<any, any> ? Command3d : Command2d)[];
}

/** A script that is a function. */
export type Script<I extends Input<any, any>> = (input: I) => Result<I>;

type Hook<I extends Input<any, any>, More extends unknown[] = []> =
    (input: I, ...more: More) => Partial<Result<I>> | void;

/** A script that is an object. Its other methods may be timers. */
export interface Hooks<I extends Input<any, any>> {
    onStart?: Hook<I>;
    onSceneEnter?: Hook<I>;
    onContact?: Hook<I, [touch: Touch]>;
    onTriggerEnter?: Hook<I, [touch: Touch]>;
    onTriggerExit?: Hook<I, [touch: Touch]>;
    onEvent?: Hook<I, [event: Trigger]>;
    onUpdate?: Hook<I>;
    /** Another name for `onUpdate`. */
    onFixedUpdate?: Hook<I>;
    onDestroy?: Hook<I>;
    [other: string]: any;
}

export interface WorldFilter {
    source?: string;
    tag?: string;
    /** With `radius`. */
    near?: Vector2 | Vector3;
    radius?: number;
    /** From 0 to 1,024, the default. */
    limit?: number;
}

declare global {
    /** The active entities as they were at the start of the tick. A call may use it 64 times. */
    const world: {
        /** It has the keys of its game's dimension. */
        get(id: string): (Found2d & Omit<Entity3d, 'rotation'>) | (Entity3d & Omit<Found2d, 'rotation'>) | undefined;
        /** Ids, in entity order. */
        query(filter?: WorldFilter): string[];
    };

    /** Calls the script's method `name` once, `ticks` from now. For hooks only. */
    function after(ticks: number, name: string): void;
    /** Calls it every `ticks`. */
    function every(ticks: number, name: string): void;
    /** Removes a timer. */
    function cancel(name: string): void;
}
