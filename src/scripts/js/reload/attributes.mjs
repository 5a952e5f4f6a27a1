// Attributes whose values in the game file have been edited.
import { copyForClone } from '../attributes.mjs';
import { declaredAttributes, ScriptType } from '../legacy_script.mjs';
import { choose } from '../loading.mjs';
import { natives } from '../natives.mjs';
import { readSceneAttributes } from '../scene_attributes.mjs';
import { SCENE } from '../symbols.mjs';
import { fieldsOf, resetField } from './fields.mjs';

/** @import { Entity } from '../entity.mjs' */
/** @import { Classes } from '../loading.mjs' */
/** @typedef {Record<string, unknown> | null} Values */

/**
 * Assigns the values that differ. One that is no longer given goes back to its default.
 * @param {Entity} entity @param {Classes} classes @param {string} wanted @param {Values} now @param {Values} before
 */
export function changeAttributes(entity, classes, wanted, now, before) {
    const type = choose(classes, wanted);
    const script = /** @type {any} */ (entity?.script?.get(type));
    if (!script) return;
    const names = Object.keys({ ...before, ...now })
        .filter((name) => JSON.stringify(now?.[name]) !== JSON.stringify(before?.[name]));
    const fields = fieldsOf(type.prototype);
    const schemas = script instanceof ScriptType ? declaredAttributes(script) : {};
    const kept = { ...script[SCENE] };
    const given = names.filter((name) => now?.[name] !== undefined).map((name) => [name, now?.[name]]);

    natives.callAs(script, () => {
        // As in a new instance, the default is what tells an attribute's type.
        for (const name of names) {
            const field = fields.get(name), removed = now?.[name] === undefined;
            delete kept[name];
            if (field && Object.hasOwn(script, name)) resetField(script, name, field);
            else if (removed && Object.hasOwn(schemas, name)) script[name] = schemas[name].default ?? null;
            else if (removed) delete script[name];
        }
        const values = readSceneAttributes(script, Object.fromEntries(given));
        script[SCENE] = { ...kept, ...values };
        Object.assign(script, copyForClone(values));
    }, undefined);
}

/**
 * Checks an attachment that has no instance yet, on an object that has only the class's defaults.
 * @param {Classes} classes @param {string} wanted @param {Values} attributes
 */
export function checkAttributes(classes, wanted, attributes) {
    const type = choose(classes, wanted);
    const probe = Object.create(type.prototype, { __attributes: { value: {} } });
    const fields = fieldsOf(type.prototype);
    for (const [name, value] of Object.entries(attributes ?? {})) {
        try {
            const field = fields.get(name);
            if (field) resetField(probe, name, field);
            readSceneAttributes(probe, { [name]: value });
        } catch (error) {
            // A refusal unwinds with null. Anything else is the class's own code, missing its entity.
            if (error === null) throw error;
        }
    }
}
