// Attaching the classes that the game file, or a lone module, names.
import { Entity } from './entity.mjs';
import { assignSceneAttributes, construct, install, sceneClasses } from './instances.mjs';
import { natives } from './natives.mjs';
import { readSceneAttributes } from './scene_attributes.mjs';
import { declaredName, isScriptClass, settleName } from './script.mjs';
import { registeredIn, registry } from './script_registry.mjs';

/** @import { Script } from './script.mjs' */
/**
 * A file's script classes, each with the names under which it is exported.
 * @typedef {Map<typeof Script, string[]>} Classes
 */

/** @type {Map<string, Classes>} */
export const classesByFile = new Map();
/** Files whose `Main` forgot to extend Script. @type {Set<Classes>} */
const withPlainMain = new Set();

/**
 * The classes that a file exports or registers. Without `exports`, gives what is known already.
 * @param {string} file @param {Record<string, unknown> | null} [exports]
 */
export function findClasses(file, exports) {
    if (exports === undefined) return classesByFile.get(file);
    /** @type {Classes} */
    const classes = new Map();
    for (const [name, value] of Object.entries(exports ?? {})) {
        if (isScriptClass(value)) classes.set(value, [...classes.get(value) ?? [], name]);
    }
    for (const [type, place] of registeredIn) {
        if (place === file && !classes.has(type)) classes.set(type, []);
    }
    if (classes.size === 0 && typeof exports?.Main === 'function') withPlainMain.add(classes);
    classesByFile.set(file, classes);
    return classes;
}

/** @param {string} message @param {string} hint */
const refuse = (message, hint) => natives.refuse('scripts.unknown-class', message, hint, []);

/** @param {Classes} classes @param {string} name */
export function choose(classes, name) {
    const all = [...classes.keys()];
    if (all.length === 0) return refuse('the file has no script class', 'export a class that extends Script');
    if (!name && all.length === 1) return all[0];
    if (!name) {
        const hint = `give the "name" of one: ${all.map(settleName).join(', ')}`;
        return refuse(`the file has ${all.length} script classes`, hint);
    }
    return all.find((type) => declaredName(type) === name) ??
        all.find((type) => classes.get(type)?.includes(name) || type.name === name) ??
        all.find((type) => settleName(type) === name) ??
        refuse(`the file has no script class '${name}'`, natives.suggest(name, all.map(settleName)));
}

/**
 * @param {Entity} entity @param {Classes} classes @param {string} wanted @param {boolean} enabled
 * @param {Record<string, unknown> | null} attributes
 */
export function attach(entity, classes, wanted, enabled, attributes) {
    const type = choose(classes, wanted);
    if (!sceneClasses.has(type)) {
        for (const sibling of classes.keys()) registry.add(sibling);
        sceneClasses.add(type);
    }
    const name = settleName(type);
    if (!entity.script) natives.addScriptComponent(entity, true);
    const script = construct(type, entity, enabled, attributes ?? undefined);
    const values = attributes && readSceneAttributes(script, attributes);
    if (values) assignSceneAttributes(script, values);
    if (!install(script, entity, name)) {
        natives.refuse('scripts.duplicate', `the entity already has a script '${name}'`, '', []);
    }
}

/** A lone module's class, and its entity until that has been given it. */
const main = /** @type {{ entity?: Entity, type?: typeof Script }} */ ({});

function makeMainEntity() {
    natives.root().addChild(main.entity = new Entity('Main'));
    return main.entity;
}

/** Makes the entity of a lone module, unless it is a standalone program. @param {Classes} classes */
export function chooseMain(classes) {
    if (withPlainMain.has(classes)) refuse('Main is not a script class', 'write: class Main extends Script');
    // A program that builds its own scene registers classes for its own use.
    const standalone = natives.childList(natives.root()).length > 0;
    const offered = [...classes].filter(([, names]) => names.length > 0 || !standalone);
    const named = offered.find(([type, names]) => names.includes('Main') || type.name === 'Main');
    if (!named && offered.length > 1 && !standalone) {
        const message = `the module has ${offered.length} script classes, and none is called Main`;
        refuse(message, 'export the one to run as Main');
    }
    main.type = named?.[0] ?? (offered.length === 1 ? offered[0][0] : undefined);
    return main.type && makeMainEntity();
}

export function startMain() {
    const { entity, type } = main;
    main.entity = undefined;
    if (entity && type) (entity.script ?? entity.addComponent('script'))?.create(type);
}

/** A lone module's scene has just begun again, and is empty. */
export function restartMain() {
    if (!main.type) return;
    makeMainEntity();
    startMain();
}
