// What the cases in this folder share. Their expected lines come from PlayCanvas on ammo.js: see ../fuzz/oracle.mjs.
import { Entity } from 'playcanvas';

const brief = (_key, value) => {
    if (value instanceof Entity) return value.name;
    if (typeof value?.z === 'number') return Object.values(value);
    return typeof value === 'number' ? Number(value.toFixed(2)) + 0 : value;
};

export const show = (...values) => console.log(JSON.stringify(values, brief));

/** Either component is left out if it has no options. */
export function make(parent, name, position, collision, rigidbody) {
    const entity = new Entity(name);
    entity.setLocalPosition(...position);
    parent.addChild(entity);
    if (collision) entity.addComponent('collision', collision);
    if (rigidbody) entity.addComponent('rigidbody', rigidbody);
    return entity;
}

/** Logs every event of contact on both of an entity's components. */
export function overhear(entity) {
    for (const kind of ['collision', 'rigidbody']) {
        for (const event of ['collisionstart', 'contact', 'collisionend', 'triggerenter', 'triggerleave']) {
            entity[kind]?.on(event, (what) => show(entity, kind, event, what.other ?? what));
        }
    }
    return entity;
}
