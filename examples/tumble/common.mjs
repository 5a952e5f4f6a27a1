// What several of the scripts need.
import { app, BODYGROUP_DYNAMIC, BODYGROUP_STATIC, Entity, Vec3 } from 'rondo';

/** @import { Script, ScriptClass } from 'rondo' */

/** Rays with these options pass through the hero and the bombs. */
export const kSolid = { filterCollisionMask: BODYGROUP_DYNAMIC | BODYGROUP_STATIC };

/** The keys of text that floats over the picture. */
export const kLettering = { bold: true, color: '#fff3dc', outline: '#3a2450' };

/** As minutes and seconds. @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

/** An entity of the scene that is sure to be there. @param {string} id */
export const entityOf = (id) => /** @type {Entity} */ (app.getEntityFromIndex(id));

/** @type {<T extends Script>(id: string, type: ScriptClass<T>) => T} */
export const scriptOf = (id, type) => /** @type {any} */ (entityOf(id).findScript(type));

/** @type {<T>(choices: readonly T[]) => T} */
export const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];

/** The way from one point to another, as on a map. @type {(from: Vec3, to: Vec3) => Vec3} */
export const across = (from, to) => new Vec3(to.x - from.x, 0, to.z - from.z);

/** The velocity that throws something to a point in so long. @type {(from: Vec3, to: Vec3, seconds: number) => Vec3} */
export const arc = (from, to, seconds) =>
    to.clone().sub(from).divScalar(seconds).addScaled(app.systems.rigidbody.gravity, -seconds / 2);

/** What is straight below a point. @param {Vec3} point @param {number} depth */
export const below = (point, depth) =>
    app.systems.rigidbody.raycastFirst(point, point.clone().addScaled(Vec3.DOWN, depth), kSolid);

/** Makes one of the game's prefabs. @param {string} prefab @param {Vec3} position */
export function spawn(prefab, position) {
    const entity = app.instantiate(prefab);
    entity.setPosition(position);
    return entity;
}

/** Makes an entity that shows one of the game's models. @param {string} model @param {Vec3} position */
export function show(model, position, scale = 1, yaw = 0) {
    const entity = new Entity(model);
    entity.addComponent('render', { asset: app.assets.find(model) });
    entity.setLocalPosition(position);
    entity.setLocalScale(scale, scale, scale);
    entity.setLocalEulerAngles(0, yaw, 0);
    app.root.addChild(entity);
    return entity;
}
