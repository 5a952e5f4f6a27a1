/** @import { Entity, Vec3 } from 'rondo' */

/** How far from the middle a ship can fly. */
export const ARENA = { x: 44, y: 25 };

/** Another script, by its entity and its name. @type {(entity: Entity, name: string) => any} */
export const partner = (entity, name) => entity.script?.get(name);

/** A copy of its place, to do sums on. @param {Entity} entity */
export const placeOf = (entity) => entity.getPosition().clone();

/** In degrees. @param {Vec3} way */
export const angleOf = (way) => Math.atan2(way.y, way.x) * 180 / Math.PI;

/** 12345 as "12,345". @param {number} number */
export const grouped = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ',');
