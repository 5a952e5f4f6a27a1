// What the flat components share: properties that are fields of the world's, and the paths of pictures.
import { loadAssets } from '../assets/api.mjs';
import { natives } from '../natives.mjs';
import { INNER } from '../symbols.mjs';

/** @import { Columns } from '../appearance/columns.mjs' */
/** @import { Entity } from '../entity.mjs' */

/**
 * Gives a class a property for each of `fields`, which the world checks.
 * @param {Function} type @param {Columns} columns @param {Record<string, string>} fields By property.
 */
export function defineFields(type, columns, fields) {
    for (const [name, field] of Object.entries(fields)) {
        Object.defineProperty(type.prototype, name, {
            configurable: true,
            get() {
                return columns.get(this.entity, field);
            },
            set(value) {
                columns.set(this.entity, field, typeof this[name] === 'boolean' ? Boolean(value) : value);
            },
        });
    }
}

/** Whether it has the component, which it takes from its template if it is drawn as one. @param {Columns} columns */
export const owning = (columns) => (/** @type {Entity} */ entity) => {
    if (!columns.has(entity) && natives.shows(entity, columns.id)) natives.ownAppearance(entity);
    return columns.has(entity);
};

/** Takes a texture, its asset, a name under the game's `assets`, or a path. @param {string} what @param {any} value */
export function pathOfPicture(what, value) {
    if (!value) return '';
    const { Texture, findAsset, toAsset, pathToShow } = loadAssets();
    if (value instanceof Texture) return value[INNER].path;
    if (typeof value === 'string' && !findAsset(value)) return value;
    return pathToShow(toAsset(value, what, ['texture']));
}

/** @type {Map<string, any>} */
const parsed = new Map();

/** The JSON in a text field. It is shared, so it must not be changed. @param {string} [text] */
export function parse(text) {
    if (!text) return {};
    if (parsed.size > 64) parsed.clear();
    if (!parsed.has(text)) parsed.set(text, JSON.parse(text));
    return parsed.get(text);
}
