// The steps of saving and resuming a whole game. src/scripts/saving/ takes them, each with its own allowance of work.
import { assetsInUse } from '../assets/api.mjs';
import { dispatch } from '../events.mjs';
import { construct, install, sceneClasses } from '../instances.mjs';
import { natives } from '../natives.mjs';
import { saves, savingSteps } from '../saves.mjs';
import { isScriptClass } from '../script.mjs';
import { registeredIn, registry } from '../script_registry.mjs';
import { PARTS } from '../symbols.mjs';
import { Reader } from './reader.mjs';
import { findClass, savedAssets } from './records.mjs';
import { readTimers, writeTimers } from './timers.mjs';
import { Writer } from './writer.mjs';

/** @import { Entity } from '../entity.mjs' */

const OBJECTS_PER_STEP = 64;

/** Made once for each save, as the runtime is put back afterwards. @type {Writer | undefined} */
let writer;
/** @type {Reader | undefined} */
let reader;
/** @type {any} */
let saved;

Object.assign(savingSteps, {
    /** Nothing for an entity that has nothing of its own. @param {any} holder */
    write(holder) {
        const isPlain = holder instanceof natives.EntityBase && !holder[PARTS] && Object.keys(holder).length === 0;
        return isPlain ? '' : (writer ??= new Writer()).write(holder);
    },
    /** @param {any} script */
    writeClass: ({ constructor: type }) => JSON.stringify({
        type: type.name,
        file: registeredIn.get(type) ?? type.fileName,
        registered: registry.has(type),
    }),
    writeRest: () => JSON.stringify({
        privateKeys: writer?.privateKeys ?? {},
        timers: writeTimers(),
        assets: assetsInUse() && savedAssets().writeAssets(),
    }),

    begin: () => void (saves.resuming = true),
    /** @param {string} json */
    open: (json) => void (saved = JSON.parse(json)),
    /**
     * Makes a script, if its class can be found, and does not start it.
     * @param {Entity} entity @param {string} name @param {string} json
     */
    construct(entity, name, json) {
        const known = JSON.parse(json);
        const type = [findClass(known), registry.get(name)].find(isScriptClass);
        if (!type) return;
        if (known.registered) registry.add(type);
        sceneClasses.add(type);
        install(construct(type, entity, true), entity, name);
    },
    /** Gives whether any loads ended. @param {string} json The saved assets. */
    catchUp: (json) => savedAssets().catchUp(JSON.parse(json)),
    /** @param {boolean} last Whether scripts have been started, and so have made their assets. */
    startReading(last) {
        if (saved.assets) savedAssets().readAssets(saved.assets, last);
        reader = new Reader(saved.records, saved.privateKeys);
    },
    /** @param {object} holder @param {number} at */
    assign: (holder, at) => reader?.assign(holder, at),
    fillSome: () => reader?.fillSome(OBJECTS_PER_STEP),
    /** Gives what was lost, as JSON. */
    finish() {
        const timers = saved ? readTimers(saved.timers).map(({ script }) => script ?? '') : [];
        const losses = JSON.stringify({ fields: [...reader?.losses ?? []], timers: [...new Set(timers)] });
        saved = reader = undefined;
        saves.resuming = false;
        return losses;
    },
    announce: () => dispatch(saves, 'resume'),
});
