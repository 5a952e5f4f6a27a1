import { EventHandler } from './events.mjs';
import { natives } from './natives.mjs';
import { ENTITY } from './symbols.mjs';

/** @import { Entity } from './entity.mjs' */
/**
 * Any one of its parts must match, and a part that is a list needs all of its tags.
 * @typedef {(string | string[])[]} Query
 */

const OWN = Symbol('own tags');

/** @param {unknown} tag @returns {tag is string} */
const isTag = (tag) => typeof tag === 'string';

/** @param {Query} query @param {(tag: string) => boolean} has */
export function matches(query, has) {
    return query.some((part) => {
        if (!Array.isArray(part)) return isTag(part) && has(part);
        const all = part.filter(isTag);
        return all.length > 0 && all.every(has);
    });
}

/** The list of tags that are not a living entity's, which the world holds. @param {Tags} tags */
function ownList(tags) {
    const entity = tags[ENTITY];
    if (!entity) return tags[OWN] ??= [];
    return natives.isAlive(entity) ? undefined : tags[OWN] ??= natives.tagList(entity) ?? [];
}

/** Returns whether that changed anything. @param {Tags} tags @param {string} tag @param {boolean} present */
function setTag(tags, tag, present) {
    const list = ownList(tags);
    if (!list) return natives.setTag(tags[ENTITY], tag, present);
    if (list.includes(tag) === present) return false;
    if (present) list.push(tag);
    else list.splice(list.indexOf(tag), 1);
    return true;
}

/** @param {Tags} tags @param {Query} given @param {boolean} present */
function change(tags, given, present) {
    let changed = false;
    for (const tag of given.flat()) {
        if (!isTag(tag) || !setTag(tags, tag, present)) continue;
        changed = true;
        tags.fire(present ? 'add' : 'remove', tag, tags[ENTITY]);
    }
    if (changed) tags.fire('change', tags[ENTITY]);
    return changed;
}

/** A set of strings, which fires `add`, `remove` and `change`. */
export class Tags extends EventHandler {
    /** @type {string[] | undefined} */
    [OWN];
    /** @type {Entity} */
    [ENTITY];

    /** @param {Entity} [entity] */
    constructor(entity) {
        super();
        this[ENTITY] = /** @type {Entity} */ (entity instanceof natives.EntityBase ? entity : undefined);
    }

    get size() {
        return this.list().length;
    }

    /** In the order in which they were added. @returns {string[]} */
    list() {
        return ownList(this)?.slice() ?? natives.tagList(this[ENTITY]) ?? [];
    }

    /** @param {Query} query */
    has(...query) {
        const list = ownList(this);
        if (!list && query.length === 1 && isTag(query[0])) return natives.hasTag(this[ENTITY], query[0]);
        return matches(query, (tag) => list ? list.includes(tag) : natives.hasTag(this[ENTITY], tag));
    }

    /** Returns whether any was new. @param {Query} tags */
    add(...tags) {
        return change(this, tags, true);
    }

    /** Returns whether any was there. @param {Query} tags */
    remove(...tags) {
        return change(this, tags, false);
    }

    clear() {
        const all = this.list();
        for (const tag of all) setTag(this, tag, false);
        for (const tag of all) this.fire('remove', tag, this[ENTITY]);
        if (all.length > 0) this.fire('change', this[ENTITY]);
    }
}
