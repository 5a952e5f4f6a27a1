// `app.scenes`: the scenes of the game file, and the way from one to another.
import { natives } from './natives.mjs';

/** @typedef {(error: string | null, root?: import('./entity.mjs').Entity) => void} Callback */

export class SceneRegistryItem {
    /** @param {string} name @param {string} url The scene's id. */
    constructor(name, url) {
        this.name = name;
        this.url = url;
    }

    get loaded() {
        return true;
    }

    get loading() {
        return false;
    }
}

/** @type {SceneRegistryItem[] | undefined} */
let items;
/** @type {Callback[]} */
const waiting = [];

function allItems() {
    if (items) return items;
    const texts = natives.scenes();
    items = [];
    for (let i = 0; i < texts.length; i += 2) items.push(new SceneRegistryItem(texts[i + 1] || texts[i], texts[i]));
    return items;
}

export class SceneRegistry {
    list() {
        return [...allItems()];
    }

    /** By id, else by name. @param {string} name */
    find(name) {
        return this.findByUrl(name) ?? allItems().find((item) => item.name === name) ?? null;
    }

    /** @param {string} url */
    findByUrl(url) {
        return allItems().find((item) => item.url === url) ?? null;
    }

    /**
     * Replaces every entity with those of a scene at the end of this tick, then calls back.
     * @param {string | SceneRegistryItem} scene @param {Callback} [callback]
     */
    changeScene(scene, callback) {
        if (callback !== undefined && typeof callback !== 'function') {
            throw new TypeError("changeScene's second argument must be a function");
        }
        const name = scene instanceof SceneRegistryItem ? scene.url : String(scene);
        const item = this.find(name);
        if (item) {
            natives.changeScene(allItems().indexOf(item));
            if (callback) waiting.push(callback);
            return;
        }
        const hint = natives.suggest(name, allItems().map(({ url }) => url));
        const message = `there is no scene '${name}'${hint && `; ${hint}`}`;
        if (!callback) throw new Error(message);
        callback(message);
    }
}

export const scenes = new SceneRegistry();

/** How many of `waiting` the change under way answers. Those who ask as the new scene starts wait for the next. */
let answered = 0;

export function sceneBuilt() {
    answered = waiting.length;
}

export function answerSceneChange() {
    for (const callback of waiting.splice(0, answered)) callback(null, natives.root());
}
