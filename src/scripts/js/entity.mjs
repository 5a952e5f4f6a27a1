import { componentKinds, componentOf } from './component_kinds.mjs';
import { listen } from './events.mjs';
import { need } from './late.mjs';
import { natives } from './natives.mjs';
import { giveUpName } from './spare_names.mjs';
import { TAGS, VIEWS } from './symbols.mjs';
import { addSystemComponent, Components, definitionOf } from './system_components.mjs';
import { matches, Tags } from './tags.mjs';

/** @import { Script } from './script.mjs' */
/** @typedef {string | ((entity: Entity) => unknown)} Test */

const NO_DATA = Object.freeze({});

/**
 * The first entity of a subtree, depth first, that passes a test.
 * @param {Entity} top @param {(entity: Entity) => unknown} test
 */
function search(top, test) {
    const pending = [top];
    for (let entity; (entity = pending.pop());) {
        if (entity !== top && !natives.isAlive(entity)) continue;
        if (test(entity)) return entity;
        const children = natives.childList(entity);
        for (let i = children.length - 1; i >= 0; i--) pending.push(children[i]);
    }
    return null;
}

/**
 * What `pick` gives for each entity of a subtree, where it gives anything.
 * @template T @param {Entity} top @param {(entity: Entity) => T} pick
 */
function gather(top, pick) {
    /** @type {NonNullable<T>[]} */
    const found = [];
    search(top, (entity) => {
        const value = pick(entity);
        if (value) found.push(value);
    });
    return found;
}

/** @param {Test} test @param {unknown} value @returns {(entity: any) => unknown} */
function predicate(test, value) {
    if (typeof test === 'function') return test;
    return (entity) => (typeof entity[test] === 'function' ? entity[test]() : entity[test]) === value;
}

/** The one object that stands for an entity of the world. A new one is outside the hierarchy, and so not enabled. */
export class Entity extends natives.EntityBase {
    static EVENT_DESTROY = 'destroy';

    constructor(name = 'Untitled') {
        super(name);
    }

    /** Whose input it takes: its own number, else its nearest ancestor's, else 0. Null takes its own away. */
    get player() {
        return natives.seatOf(this);
    }

    /** @param {any} player */
    set player(player) {
        if (player !== null && typeof player !== 'number') giveUpName(this, 'player', player);
        else if (player === null || (player & 7) === player) natives.setSeat(this, player);
        else throw new RangeError(`a player is a whole number from 0 to 7, but this is ${player}`);
    }

    /** That player's actions and axes. */
    get input() {
        return need('devices/players.mjs').everyone[natives.seatOf(this)];
    }

    set input(value) {
        giveUpName(this, 'input', value);
    }

    /** @returns {Tags} */
    get tags() {
        return this[TAGS] ??= new Tags(this);
    }

    /** The components that systems declare, by name. @returns {Record<string, any>} */
    get components() {
        return this[VIEWS] ??= new Components(this);
    }

    /** The top of its hierarchy. */
    get root() {
        /** @type {Entity} */
        let top = this;
        for (let above; (above = top.parent);) top = above;
        return top;
    }

    /** The names from below the top of its hierarchy down to itself. */
    get path() {
        const names = [];
        /** @type {Entity} */
        let entity = this;
        for (let above; (above = entity.parent); entity = above) names.push(entity.name);
        return names.reverse().join('/');
    }

    get graphDepth() {
        let depth = 0;
        for (let above = this.parent; above; above = above.parent) depth++;
        return depth;
    }

    /** -1 if its world transform mirrors, else 1. */
    get worldScaleSign() {
        return this.getWorldTransform().scaleSign;
    }

    getGuid() {
        return this.guid;
    }

    /** @param {string} name @param {Function} callback */
    on(name, callback, /** @type {unknown} */ scope = this) {
        if (name === 'destroy') natives.adopt(this);
        return listen(this, name, callback, scope, false);
    }

    /** @param {string} name @param {Function} callback */
    once(name, callback, /** @type {unknown} */ scope = this) {
        if (name === 'destroy') natives.adopt(this);
        return listen(this, name, callback, scope, true);
    }

    /**
     * Adds a component of one of the engine's kinds, or one that a system declares.
     * @param {string} type @param {Record<string, any>} [data]
     * @returns {any} The component, or null if the entity has one already or is destroyed.
     */
    addComponent(type, data) {
        const kind = componentKinds.get(type);
        if (!natives.isAlive(this)) return null;
        if (!kind) return addSystemComponent(this, type, data ?? NO_DATA);
        return componentOf(this, type) ? null : kind.add(this, data ?? NO_DATA);
    }

    /** @param {string} type */
    removeComponent(type) {
        const kind = componentKinds.get(type), component = componentOf(this, type);
        if (!kind) natives.setComponent(this, definitionOf(type).id, false);
        else if (component) kind.remove(this, component);
    }

    /** Disables nothing. @param {Entity} child */
    removeChild(child) {
        if (child?.parent === this) natives.EntityBase.prototype.remove.call(child);
    }

    /** Keeps its local transform. @param {Entity | null} parent @param {number} [index] */
    reparent(parent, index = -1) {
        if (!parent) this.remove();
        else if (index >= 0) parent.insertChild(this, index);
        else parent.addChild(this);
    }

    /** Adds a child without moving or turning it in the world. @param {Entity} child */
    addChildAndSaveTransform(child) {
        const position = this.getWorldTransform().clone().invert().transformPoint(child.getPosition());
        const rotation = this.getRotation().clone().invert().mul(child.getRotation());
        child.remove();
        child.setPositionAndRotation(position, rotation);
        this.addChild(child);
    }

    /** @param {Entity} entity */
    isAncestorOf(entity) {
        return entity.isDescendantOf(this);
    }

    /** Visits it and its descendants, depth first. @param {(entity: Entity) => void} visit @param {unknown} [self] */
    forEach(visit, self) {
        search(this, (entity) => void visit.call(self, entity));
    }

    /** Takes a function, or a property's name and the value wanted. @param {Test} test @param {unknown} [value] */
    find(test, value) {
        const passes = predicate(test, value);
        return gather(this, (entity) => passes(entity) ? entity : null);
    }

    /** @param {Test} test @param {unknown} [value] */
    findOne(test, value) {
        return search(this, predicate(test, value));
    }

    /** @param {string} guid */
    findByGuid(guid) {
        return this.findOne('guid', guid);
    }

    /** @param {string | string[]} path */
    findByPath(path) {
        /** @type {Entity | undefined} */
        let entity = this;
        for (const name of Array.isArray(path) ? path : path.split('/')) {
            entity = entity && natives.childList(entity).find((child) => child.name === name);
        }
        return entity ?? null;
    }

    /** Searches its descendants only. @param {import('./tags.mjs').Query} query */
    findByTag(...query) {
        if (query.length === 1 && typeof query[0] === 'string') return natives.findTagged(this, query[0]);
        return natives.findTagged(this).filter((entity) => matches(query, (tag) => natives.hasTag(entity, tag)));
    }

    /** @param {string} type */
    findComponent(type) {
        const entity = search(this, (candidate) => anyComponent(candidate, type));
        return entity && anyComponent(entity, type);
    }

    /** @param {string} type */
    findComponents(type) {
        return gather(this, (entity) => anyComponent(entity, type));
    }

    /** @param {string | typeof Script} nameOrType */
    findScript(nameOrType) {
        return search(this, (entity) => entity.script?.get(nameOrType))?.script?.get(nameOrType);
    }

    /** @param {string | typeof Script} nameOrType */
    findScripts(nameOrType) {
        return gather(this, (entity) => entity.script?.get(nameOrType));
    }
}

// The native methods are the hottest, and each step along the prototype chain costs a lookup.
for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(natives.EntityBase.prototype))) {
    if (name !== 'constructor' && !componentKinds.has(name)) Object.defineProperty(Entity.prototype, name, member);
}

/** @param {Entity} entity @param {string} type @returns {any} */
function anyComponent(entity, type) {
    if (componentKinds.has(type)) return componentOf(entity, type);
    return natives.componentId(type) === undefined ? undefined : entity.components[type];
}

/**
 * Keeps the array that `children` gave out up to date.
 * @param {Entity[]} children @param {Entity} child @param {Entity | null} next
 */
export function childAdded(children, child, next) {
    if (next) children.splice(children.indexOf(next), 0, child);
    else children.push(child);
}

/** @param {Entity[]} children @param {Entity} child */
export function childRemoved(children, child) {
    const index = children[0] === child ? 0 : children.lastIndexOf(child);
    if (index >= 0) children.splice(index, 1);
}
