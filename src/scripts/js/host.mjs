// Hands C++ what it calls and makes. `Entry`, in bridge.hpp, lists the same names.
import { app } from './app.mjs';
import { cloneComponents, removeComponents } from './component_kinds.mjs';
import { reloading } from './declarations.mjs';
import { childAdded, childRemoved, Entity } from './entity.mjs';
import { dispatch, silence } from './events.mjs';
import { publishApi } from './globals.mjs';
import { input } from './input.mjs';
import { assignAttributes, cloneScript } from './instances.mjs';
import { attach, chooseMain, findClasses, restartMain, startMain } from './loading.mjs';
import { Mat4, Quat, Vec3 } from './math/index.mjs';
import { natives } from './natives.mjs';
import { endPossessions } from './ownership.mjs';
import { saving } from './saves.mjs';
import { answerSceneChange, sceneBuilt } from './scenes.mjs';
import { Script } from './script.mjs';
import { ScriptComponent } from './script_component.mjs';
import * as symbols from './symbols.mjs';
import { holdTimers, ringNext, runsWhilePaused, timers } from './timers.mjs';

/** @param {Script} script */
function endScript(script) {
    endPossessions(script);
    silence(script);
}

function sceneStarted() {
    restartMain();
    answerSceneChange();
}

natives.connect({
    symbols, app, timers, Entity, Script, ScriptComponent, Vec3, Quat, Mat4,
    dispatch, silence, childAdded, childRemoved, cloneComponents, removeComponents, cloneScript, assignAttributes,
    endScript, ringNext, input, findClasses, attach, chooseMain, publishApi, startMain, sceneBuilt, sceneStarted,
    reloading, saving, holdTimers, runsWhilePaused,
});
