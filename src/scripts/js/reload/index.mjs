// The steps of a reload, in the order in which bridge_reload.cpp takes them.
import { assetsInUse } from '../assets/api.mjs';
import { reloadSteps, runs } from '../declarations.mjs';
import { sceneClasses } from '../instances.mjs';
import { initializeAttributes, ScriptType } from '../legacy_script.mjs';
import { classesByFile } from '../loading.mjs';
import { natives } from '../natives.mjs';
import { noteClass } from '../ownership.mjs';
import { isScriptClass, settleName } from '../script.mjs';
import { registeredIn, registry, reregister } from '../script_registry.mjs';
import { refreshComponents } from '../system_components.mjs';
import { changeAttributes, checkAttributes } from './attributes.mjs';
import { Callbacks } from './callbacks.mjs';
import { editField } from './editing.mjs';
import { addNewFields, fieldsOf } from './fields.mjs';
import { declarationsIn, matchClasses } from './matching.mjs';
import { membersOf, newest, patchClass } from './patching.mjs';

/** @import { Script } from '../script.mjs' */
/** @import { Declaration } from './matching.mjs' */

/**
 * Classes that have no new version yet. One that is deleted stays, as an edit may bring it back.
 * @type {Set<Declaration>}
 */
const retired = new Set();

const sceneSize = () => natives.childList(natives.root()).length;

/** What the steps of one reload share. */
class Reload {
    /** Those that have changed, and those that import them. @type {Set<string>} */
    files = new Set();
    /** Those of them that have classes, or that the game file names. @type {Set<string>} */
    wanted = new Set();
    /** The files that go on as they are. */
    untouched = new Set(runs.keys());
    callbacks = new Callbacks(this.files);
    sceneSize = sceneSize();
}

/** @type {Reload | undefined} */
let reload;

/** Forgets what a file did when it last ran. @param {string} file */
function retire(file) {
    reload ??= new Reload();
    reload.files.add(file);
    reload.untouched.delete(file);
    const declarations = declarationsIn(file);
    if (classesByFile.delete(file) || declarations.length > 0) reload.wanted.add(file);
    for (const declaration of declarations) retired.add(declaration);
    for (const [type, place] of registeredIn) {
        if (place === file) registeredIn.delete(type);
    }
    for (const possession of runs.get(file)?.possessions ?? []) {
        possession.off();
        reload.callbacks.forget(possession);
    }
    runs.delete(file);
}

/** Whether a retired file is needed, and no other has imported it yet. @param {string} file */
const mustRun = (file) => reload?.wanted.has(file) && !runs.has(file);

/** Gives a script class's new version the place of the old. @param {typeof Script} old @param {typeof Script} fresh */
function succeed(old, fresh) {
    reregister(old, fresh);
    if (sceneClasses.has(old)) sceneClasses.add(fresh);
    noteClass(fresh);
}

/** @param {Script[]} scripts */
function refuseOrphans(scripts) {
    for (const { type, file } of retired) {
        if (!isScriptClass(type)) continue;
        const orphan = scripts.find((script) => script.constructor === type);
        if (orphan && !classesByFile.has(file) && !runs.has(file)) {
            const message = `the file is gone, but '${orphan.entity.name}' still has its script '${settleName(type)}'`;
            natives.refuseFile('file.missing', message, 'put the file back, or restart the game', file);
        } else if (orphan) {
            const message = `the script class '${settleName(type)}' is gone, but '${orphan.entity.name}' still has one`;
            natives.refuseFile('scripts.class-removed', message, 'put the class back, or restart the game', file);
        }
        registry.remove(type);
    }
}

/**
 * Gives an instance its class's new fields and methods. Returns its old values, if it is to hear of the reload.
 * @param {Script & Record<string, any>} script @param {ReturnType<typeof fieldsOf>} fields
 * @param {Map<PropertyKey, PropertyDescriptor>} before Its own properties.
 */
function renew(script, fields, before) {
    const prototype = Object.getPrototypeOf(script);
    const old = typeof script.swap === 'function' ? Object.create(prototype) : undefined;
    for (const [key, descriptor] of old ? before : []) {
        const value = key === '__attributes' ? { ...descriptor.value } : descriptor.value;
        Object.defineProperty(old, key, 'value' in descriptor ? { ...descriptor, value } : descriptor);
    }
    for (const key of addNewFields(script, newest(prototype), fields)) {
        if (old) Object.defineProperty(old, key, { value: undefined, writable: true });
    }
    if (script instanceof ScriptType) initializeAttributes(script, undefined);
    const name = settleName(/** @type {typeof Script} */ (script.constructor));
    const has = (/** @type {string} */ method) => typeof script[method] === 'function';
    return natives.refit(script, name, has('update'), has('postUpdate')) ? old : undefined;
}

function finish() {
    const { files, untouched, callbacks, sceneSize: sizeBefore } = /** @type {Reload} */ (reload);
    reload = undefined;
    assetsInUse()?.finishTopLevelLoads(); // their callbacks may be what builds the scene
    if (sceneSize() > sizeBefore) {
        const message = 'running the edited files again would add their entities to the scene a second time';
        const hint = "restart the game; to allow a reload, build the scene in a script's initialize";
        natives.refuseFile('scripts.builds-scene', message, hint, [...files][0]);
    }

    const fresh = new Set([...runs.keys()].filter((file) => !untouched.has(file)).flatMap(declarationsIn));
    const patched = new Set();
    for (const { old, next } of matchClasses(retired, fresh)) {
        if (isScriptClass(next.type)) succeed(old.type, next.type);
        patchClass(old.type, next.type, callbacks.successors);
        patched.add(next.type);
    }
    const scripts = natives.allScripts();
    refuseOrphans(scripts);
    // As when it was attached, every class of a file that the game file names is registered.
    for (const classes of classesByFile.values()) {
        const types = [...classes.keys()];
        if (types.some((type) => sceneClasses.has(type))) types.forEach((type) => registry.add(type));
    }
    callbacks.updateListenersAndTimers();

    const swaps = [];
    for (const [type, instances] of Map.groupBy(scripts, (script) => script.constructor)) {
        if (![...patched].some((each) => each === type || type.prototype instanceof each)) continue;
        const fields = fieldsOf(type.prototype);
        for (const script of instances) {
            const before = membersOf(script);
            callbacks.updateFields(script, before);
            const old = natives.callAs(script, renew, undefined, script, fields, before);
            if (old) swaps.push([script, old]);
        }
    }
    callbacks.warn();
    for (const [script, old] of /** @type {any[]} */ (swaps)) {
        if (natives.isLive(script)) natives.callAs(script, script.swap, script, old);
    }
}

Object.assign(reloadSteps, {
    refreshComponents, retire, mustRun, finish, changeAttributes, checkAttributes, editField,
});
