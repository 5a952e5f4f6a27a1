// Rigid bodies, trigger volumes, rays and characters. docs/script-physics.md is their manual.
import type { AssetReference } from './assets.js';
import type { Quat, Vec3 } from './math.js';
import { Component, type Entity, type EventHandle, EventHandler, type Listener, type TagQuery } from './rondo.js';

type Vector = [x: number, y: number, z: number] | [vector: Readonly<Vec3>];
/** The second vector is where it acts: an offset from the body's centre, along the world's axes. */
type Push = Vector | [push: Readonly<Vec3>, offset: Readonly<Vec3>] |
    [x: number, y: number, z: number, offsetX: number, offsetY: number, offsetZ: number];
type VectorOption = Readonly<Vec3> | number[];

export declare class ContactPoint {
    /** In the space of the entity that hears of it. */
    localPoint: Vec3;
    localPointOther: Vec3;
    point: Vec3;
    pointOther: Vec3;
    /** Out of the other entity. */
    normal: Vec3;
    /** An estimate, in newton-seconds. */
    impulse: number;
}

export declare class ContactResult {
    other: Entity;
    contacts: ContactPoint[];
}

export declare class SingleContactResult {
    a: Entity;
    b: Entity;
    localPointA: Vec3;
    localPointB: Vec3;
    pointA: Vec3;
    pointB: Vec3;
    /** Out of `b`. */
    normal: Vec3;
    impulse: number;
}

export declare class RaycastResult {
    entity: Entity;
    point: Vec3;
    normal: Vec3;
    /** From 0 at the ray's start to 1 at its end. */
    hitFraction: number;
}

/** What the rigidbody and collision components share. */
declare class PhysicsComponent extends Component {
    static readonly EVENT_COLLISIONSTART: 'collisionstart';
    static readonly EVENT_CONTACT: 'contact';
    static readonly EVENT_COLLISIONEND: 'collisionend';
    static readonly EVENT_TRIGGERENTER: 'triggerenter';
    static readonly EVENT_TRIGGERLEAVE: 'triggerleave';

    on(name: 'collisionstart' | 'contact', callback: (result: ContactResult) => unknown, scope?: unknown): EventHandle;
    on(name: 'collisionend' | 'triggerenter' | 'triggerleave', callback: (other: Entity) => unknown,
        scope?: unknown): EventHandle;
    on(name: string, callback: Listener, scope?: unknown): EventHandle;
}

/** An entity's shape. Its scale does not change it. Without a rigid body, it is a trigger volume. */
export declare class CollisionComponent extends PhysicsComponent {
    readonly system: CollisionComponentSystem;
    /** A compound is made of the collision components below it that have no rigid body. */
    type: 'box' | 'sphere' | 'capsule' | 'cylinder' | 'cone' | 'compound' | 'mesh';
    /** For a mesh: a container, or one of its `renders`. Each reads back as an id, and `renderAsset` comes first. */
    get asset(): number | null;
    set asset(asset: AssetReference);
    get renderAsset(): number | null;
    set renderAsset(asset: AssetReference);
    /** Whether a mesh is its convex hull, as that of a dynamic body always is. */
    convexHull: boolean;
    get halfExtents(): Vec3;
    set halfExtents(halfExtents: VectorOption);
    radius: number;
    /** From end to end. */
    height: number;
    /** What a capsule, a cylinder or a cone lies along: 0 for X, 1 for Y, 2 for Z. */
    axis: number;
    get linearOffset(): Vec3;
    set linearOffset(offset: VectorOption);
    get angularOffset(): Quat;
    /** Three numbers are Euler angles, in degrees. */
    set angularOffset(offset: Readonly<Quat> | number[]);
    getShapePosition(): Vec3;
    getShapeRotation(): Quat;
}

export interface CollisionOptions extends
    Partial<Pick<CollisionComponent, 'enabled' | 'type' | 'radius' | 'height' | 'axis' | 'convexHull'>> {
    asset?: AssetReference;
    renderAsset?: AssetReference;
    halfExtents?: VectorOption;
    linearOffset?: VectorOption;
    angularOffset?: Readonly<Quat> | number[];
}

/** Makes an entity with a collision component solid. To change one of its vectors, assign to it. */
export declare class RigidBodyComponent extends PhysicsComponent {
    readonly system: RigidBodyComponentSystem;
    /** Changing it resets `group` and `mask`. */
    type: 'static' | 'kinematic' | 'dynamic';
    /** In kilograms. */
    mass: number;
    /** Those of two bodies are multiplied, as are their restitutions. */
    friction: number;
    restitution: number;
    /** Kept, and not simulated. */
    rollingFriction: number;
    /** The share of its speed that it loses in a second, from 0 to 1. */
    linearDamping: number;
    angularDamping: number;
    /** A zero locks that axis of the world. */
    get linearFactor(): Vec3;
    set linearFactor(factor: VectorOption);
    get angularFactor(): Vec3;
    set angularFactor(factor: VectorOption);
    gravityScale: number;
    /** Rondo's own: sweeps a fast body, so that it cannot pass through a thin one. */
    continuous: boolean;
    group: number;
    mask: number;
    linearVelocity: Vec3;
    /** In radians a second. */
    angularVelocity: Vec3;

    /** Forces and torques act for the next step only. */
    applyForce(...force: Push): void;
    applyTorque(...torque: Vector): void;
    applyImpulse(...impulse: Push): void;
    applyTorqueImpulse(...impulse: Vector): void;
    /** Keeps its velocity. A vector of angles is in degrees. */
    teleport(position: Readonly<Vec3>, rotation?: Readonly<Vec3> | Readonly<Quat>): void;
    teleport(x: number, y: number, z: number, angleX?: number, angleY?: number, angleZ?: number): void;
    /** Teleports it to where its entity is. */
    syncEntityToBody(): void;
    /** Wakes it. */
    activate(): void;
    /** Whether it is awake. */
    isActive(): boolean;
    isStatic(): boolean;
    isKinematic(): boolean;
    isStaticOrKinematic(): boolean;
}

export interface RigidBodyOptions extends Partial<Pick<RigidBodyComponent, 'enabled' | 'type' | 'mass' | 'friction' |
    'restitution' | 'rollingFriction' | 'linearDamping' | 'angularDamping' | 'gravityScale' | 'continuous' | 'group' |
    'mask'>> {
    linearFactor?: VectorOption;
    angularFactor?: VectorOption;
}

/** Rondo's own: the controller of an entity to which the game file gives a `character3d`. */
export interface Character {
    readonly entity: Entity;
    readonly grounded: boolean;
    /** Assign to it to throw the character, as a spring or a blast would. */
    velocity: Vec3;
    /**
     * Steers it for this tick, in place of the player's axes, and like them as the camera faces. `intent` is at most
     * 1 long, and its y is ignored.
     */
    move(intent: Readonly<Vec3>, jump?: boolean): void;
}

export interface RaycastOptions {
    /** The ray meets what a body of this group and mask would. */
    filterCollisionGroup?: number;
    filterCollisionMask?: number;
    filterTags?: TagQuery;
    filterCallback?: (entity: Entity) => unknown;
    /** Hits always come nearest first. */
    sort?: boolean;
}

/** `app.systems.rigidbody`. */
export declare class RigidBodyComponentSystem extends EventHandler {
    static readonly EVENT_CONTACT: 'contact';

    /** Changing a part of it takes effect. */
    gravity: Vec3;
    setGravity(...gravity: Vector): void;
    /** A ray finds trigger volumes too, and not what it starts inside. */
    raycastFirst(start: Readonly<Vec3>, end: Readonly<Vec3>, options?: RaycastOptions): RaycastResult | null;
    raycastAll(start: Readonly<Vec3>, end: Readonly<Vec3>, options?: RaycastOptions): RaycastResult[];
    /** The entities whose shapes reach into the sphere, oldest first. */
    overlapSphere(centre: Readonly<Vec3>, radius: number, options?: RaycastOptions): Entity[];
    on(name: 'contact', callback: (result: SingleContactResult) => unknown, scope?: unknown): EventHandle;
    on(name: string, callback: Listener, scope?: unknown): EventHandle;
}

export declare class CollisionComponentSystem {}

/** Physics is built in, so this loads nothing. */
export declare class WasmModule {
    static setConfig(name: string, config?: object): void;
    static getConfig(name: string): object | undefined;
    /** Calls back at once for 'Ammo', with an empty object. */
    static getInstance(name: string, callback: (instance: object) => void): void;
}
export {};
