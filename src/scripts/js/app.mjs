import { dispatch, EventHandler } from './events.mjs';
import { isJson } from './json.mjs';
import { need } from './late.mjs';
import { natives } from './natives.mjs';
import { saves } from './saves.mjs';
import { scenes } from './scenes.mjs';
import { registry } from './script_registry.mjs';
import { definitionOf } from './system_components.mjs';

/** The game as a whole. It fires `initialize`, `postinitialize` and `update`, and the events of other kinds of rule. */
export class App extends EventHandler {
    /** The parent of the scene's entities. */
    get root() {
        return natives.root();
    }

    get saves() {
        return saves;
    }

    get scenes() {
        return scenes;
    }

    get scripts() {
        return registry;
    }

    /**
     * With no argument, or one of plain JSON, the event also reaches the other kinds of rule, on the next tick.
     * @param {string} name @param {any[]} args
     */
    fire(name, ...args) {
        const crosses = typeof name === 'string' && args.length <= 1 && (args[0] === undefined || isJson(args[0]));
        if (crosses) natives.emit(name, JSON.stringify(args[0]) ?? '');
        dispatch(this, name, ...args);
        return this;
    }

    /** The active entities that have all of these systems' components, oldest first. @param {string[]} components */
    query(...components) {
        return natives.query(...components.map((name) => definitionOf(name).id));
    }

    /** Makes an entity from the game's or a system's prefab, or from a template entity. @param {string} prefab */
    instantiate(prefab) {
        return natives.instantiate(prefab);
    }

    /**
     * Plays one of the game's `effects` at a point.
     * @param {string} effect @param {{ x: number, y: number, z?: number }} position @param {object} [options]
     */
    burst(effect, position, options) {
        need('flat/effects.mjs').burst(effect, position, options);
    }

    /** Shakes the view of one player, or of all. @param {number} [player] */
    shakeCamera(amount = 0.3, seconds = 0.3, player) {
        need('flat/effects.mjs').shake(amount, seconds, player);
    }

    /** The entity with this id in the game file, or this `guid`. @param {string} id */
    getEntityFromIndex(id) {
        return natives.findById(id) ?? this.root.findByGuid(id) ?? undefined;
    }
}

export const app = new App();
