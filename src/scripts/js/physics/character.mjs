// `entity.character`: the controller of an entity to which the game file gives a `character3d`.
import { partsOf } from '../component_kinds.mjs';
import { Vec3 } from '../math/index.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';
import { vector } from './values.mjs';

/** @import { Entity } from '../entity.mjs' */

class Character {
    [INNER] = new Vec3();

    /** @param {Entity} entity */
    constructor(entity) {
        this.entity = entity;
    }

    get grounded() {
        return natives.isGrounded(this.entity) ?? false;
    }

    get velocity() {
        natives.getVelocity(this.entity, false, this[INNER]);
        return this[INNER];
    }

    set velocity(velocity) {
        const { x, y, z } = vector(velocity, 'character.velocity', this.entity);
        natives.setVelocity(this.entity, false, x, y, z);
    }

    /** Steers it for the next step, in place of the player's axes. @param {Vec3} intent */
    move(intent, jump = false) {
        const { x, z } = vector(intent, 'character.move: intent', this.entity);
        natives.steer(this.entity, x, z, Boolean(jump));
    }
}

/** @param {Entity} entity @returns {never} */
function refuse(entity) {
    throw new TypeError(`only the game file can give '${entity.name}' a character, or take it away: see character3d`);
}

export const characterKind = {
    /** @param {Entity} entity */
    find: (entity) => partsOf(entity).character = new Character(entity),
    add: refuse,
    /** @param {Entity} entity @param {Character} _character @param {boolean} [ending] */
    remove: (entity, _character, ending) => ending ? partsOf(entity).character = null : refuse(entity),
};
