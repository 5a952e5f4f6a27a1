// The module 'rondo', which is also 'playcanvas'.
import './host.mjs';

export * from './math/index.mjs';
export { app } from './app.mjs';
export { Entity, Entity as GraphNode } from './entity.mjs';
export { EventHandle, EventHandler } from './events.mjs';
export { createScript, ScriptAttributes, ScriptType } from './legacy_script.mjs';
export { Script } from './script.mjs';
export { ScriptComponent } from './script_component.mjs';
export { registerScript, ScriptRegistry } from './script_registry.mjs';
export { Tags } from './tags.mjs';
export { waitEvent, waitSeconds, waitTicks } from './waits.mjs';
