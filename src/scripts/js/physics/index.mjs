// Loaded by api.mjs when a game first uses physics.
import { natives } from '../natives.mjs';
import { CollisionComponentSystem, physics } from './api.mjs';
import { characterKind } from './character.mjs';
import { collisionKind, rescaleMeshes, settleCompounds } from './collision.mjs';
import { collide, overlap, part, reviewListeners } from './contacts.mjs';
import { rigidbodyKind } from './rigidbody.mjs';
import { RigidBodyComponentSystem } from './system.mjs';

const system = new RigidBodyComponentSystem();

Object.assign(physics, {
    systems: { rigidbody: system, collision: new CollisionComponentSystem() },
    collision: collisionKind,
    rigidbody: rigidbodyKind,
    character: characterKind,
});

function beforeStep() {
    rescaleMeshes();
    settleCompounds(true);
    reviewListeners();
    natives.watchAllContacts(system.hasEvent('contact'));
}

natives.connectPhysics(beforeStep, collide.bind(null, system), overlap, part);
