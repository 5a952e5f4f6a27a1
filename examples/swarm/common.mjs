/** @import { AppBase, Entity, Vec3 } from 'rondo' */

/** How far from the middle a ship can fly. */
export const ARENA = { x: 44, y: 25 };

/** Another script, by its entity and its name. @type {(entity: Entity, name: string) => any} */
export const partner = (entity, name) => entity.script?.get(name);

/** A copy of its place, to do sums on. @param {Entity} entity */
export const placeOf = (entity) => entity.getPosition().clone();

/** The place of the nearest hive that can be hurt. @type {(app: AppBase, to: Vec3) => Vec3 | undefined} */
export const nearestHive = (app, to) => app.query('Hive').filter((hive) => !hive.components.Hive.isWarded)
    .map(placeOf).sort((a, b) => a.distance(to) - b.distance(to))[0];

/** Shows news across the screen, for a while. @param {AppBase} app @param {string} headline @param {string} hint */
export function proclaim(app, headline, hint) {
    const look = { anchor: [0.5, 0.2], seconds: 6, rise: 16, outline: '#0b0820' };
    app.hud.label('headline', headline, { ...look, size: 52, bold: true });
    app.hud.label('hint', hint, { ...look, size: 24, y: 56 });
    app.playSound('wave');
}

/** In degrees. @param {Vec3} way */
export const angleOf = (way) => Math.atan2(way.y, way.x) * 180 / Math.PI;

/** 12345 as "12,345". @param {number} number */
export const grouped = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ',');
