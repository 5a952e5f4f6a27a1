import { Entity, Script, Vec3 } from 'rondo';

const SHAPES = /** @type {const} */ (['box', 'sphere', 'capsule', 'cylinder', 'cone']);
const TYPES = /** @type {const} */ (['dynamic', 'dynamic', 'dynamic', 'dynamic', 'kinematic', 'static']);

/** Half are round numbers, which give the ties and zeros that others never do. @param {number} reach */
const number = (reach) => (Math.random() < 0.5 ? Math.round : Number)((2 * Math.random() - 1) * reach);
/** @param {number} reach */
const vector = (reach) => new Vec3(number(reach), number(reach), number(reach));
const place = () => new Vec3(number(3), 3.5 + number(3), number(3));
const turn = () => vector(2).mulScalar(90);
const size = () => 0.25 + Math.abs(number(1)) / 4;
/** @template T @param {readonly T[]} list */
const any = (list) => list[Math.floor(Math.random() * list.length)];
const shape = () => ({ type: any(SHAPES), radius: size(), height: 3 * size(), halfExtents: [size(), size(), 0.5] });

/** @type {((body: import('rondo').RigidBodyComponent) => unknown)[]} */
const CHANGES = [
    (body) => body.applyForce(vector(100), vector(1)),
    (body) => body.applyTorque(vector(20)),
    (body) => body.applyImpulse(vector(5), vector(1)),
    (body) => body.applyTorqueImpulse(vector(2)),
    (body) => body.teleport(place(), turn()),
    (body) => body.entity.translate(vector(1).mulScalar(0.1)),
    (body) => body.entity.rotate(vector(5)),
    (body) => body.activate(),
    (body) => (body.linearVelocity = vector(body.continuous ? 100 : 4)),
    (body) => (body.angularVelocity = vector(9)),
    (body) => (body.type = any(TYPES)),
    (body) => (body.mass = any([0.01, 1, 50])),
    (body) => (body.friction = size()),
    (body) => (body.restitution = size()),
    (body) => (body.linearDamping = body.angularDamping = size()),
    (body) => (body.gravityScale = any([0, 1, 2])),
    (body) => (body.continuous = !body.continuous),
    (body) => (body.mask = any([0xffff, 2, 3])),
    (body) => (body.linearFactor = [any([0, 1]), 1, any([0, 1])]),
    (body) => (body.angularFactor = [any([0, 1]), any([0, 1]), 1]),
    (body) => (body.enabled = !body.enabled),
    (body) => body.entity.collision && (body.entity.collision.type = any(SHAPES)),
    (body) => body.entity.collision && (body.entity.collision.linearOffset = vector(1).mulScalar(0.3)),
    (body) => body.entity.destroy(),
];

/** Adds bodies, changes them at random, and moves its own entity by what it finds, so that fingerprints show that. */
export class Meddler extends Script {
    static scriptName = 'meddler';

    update() {
        const { rigidbody: system } = this.app.systems;
        const things = this.entity.parent?.findByTag('thing') ?? [];
        if (things.length < 60) this.add();
        for (let i = 0; i < 2 && things.length > 0; i++) {
            const body = /** @type {Entity} */ (any(things)).rigidbody;
            if (body) any(CHANGES)(body);
        }
        if (Math.random() < 0.01) system.setGravity(number(1), -9.81, number(1));

        const from = place(), to = from.clone().add(any([new Vec3(0, -9, 0), vector(9).addScalar(0.5)]));
        for (const hit of [system.raycastFirst(from, to), ...system.raycastAll(to, from, { filterCollisionMask: 3 })])
            if (hit) this.note(hit.point, hit.normal);
        for (const entity of system.overlapSphere(place(), 1)) this.note(entity.getPosition());
    }

    add() {
        const entity = new Entity('thing');
        entity.tags.add('thing');
        entity.setPosition(place());
        entity.setEulerAngles(turn());
        const compound = Math.random() < 0.2;
        entity.addComponent('collision', compound ? { type: 'compound' } : shape());
        for (let i = 0; compound && i < 3; i++) {
            const part = new Entity('part');
            part.setLocalPosition(vector(1).mulScalar(0.5));
            part.addComponent('collision', shape());
            entity.addChild(part);
        }
        if (Math.random() < 0.95) entity.addComponent('rigidbody', { type: any(TYPES) });
        entity.collision?.on('collisionstart', ({ contacts: [contact] }) => this.note(contact.point, contact.normal));
        entity.collision?.on('triggerenter', (other) => this.note(other.getPosition()));
        this.app.root.addChild(entity);
    }

    /** @param {Readonly<Vec3>[]} findings */
    note(...findings) {
        for (const finding of findings) this.entity.translate(finding);
    }
}
