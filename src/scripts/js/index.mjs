// The module 'rondo', which is also 'playcanvas'.
import './host.mjs';
import './lacking.mjs';

export * from './application.mjs';
export * from './constants.mjs';
export * from './hud/api.mjs';
export * from './math/index.mjs';
export { app } from './app.mjs';
export { CameraComponent } from './appearance/camera.mjs';
export { Component } from './appearance/component.mjs';
export { LightComponent } from './appearance/light.mjs';
export { StandardMaterial } from './appearance/material.mjs';
export { RenderComponent } from './appearance/render.mjs';
export {
    AnimComponent, AnimComponentSystem, AnimTrack, Asset, AssetListLoader, ContainerHandler, ContainerResource,
    EnvLighting, GSplatComponent, GSplatComponentSystem, GSplatHandler, TextureHandler,
} from './assets/api.mjs';
export {
    GamePads, Keyboard, KeyboardEvent, Mouse, MouseEvent, Touch, TouchDevice, TouchEvent,
} from './devices/devices.mjs';
export { Entity, Entity as GraphNode } from './entity.mjs';
export { EventHandle, EventHandler } from './events.mjs';
export {
    ParticleSystemComponent, ParticleSystemComponentSystem, Sprite, SpriteAnimationClip, SpriteComponent,
    SpriteComponentSystem, SpriteHandler, TextureAtlas, TextureAtlasHandler,
} from './flat/api.mjs';
export { createScript, ScriptAttributes, ScriptType } from './legacy_script.mjs';
export {
    CollisionComponent, CollisionComponentSystem, ContactPoint, ContactResult, RaycastResult, RigidBodyComponent,
    RigidBodyComponentSystem, SingleContactResult, WasmModule,
} from './physics/api.mjs';
export { SceneRegistry, SceneRegistryItem } from './scenes.mjs';
export { Script } from './script.mjs';
export { ScriptComponent } from './script_component.mjs';
export { registerScript, ScriptRegistry } from './script_registry.mjs';
export {
    AudioHandler, AudioListenerComponent, AudioListenerComponentSystem, DISTANCE_EXPONENTIAL, DISTANCE_INVERSE,
    DISTANCE_LINEAR, Sound, SoundComponent, SoundComponentSystem, SoundInstance, SoundManager, SoundSlot,
} from './sound/api.mjs';
export { Tags } from './tags.mjs';
export { waitEvent, waitSeconds, waitTicks } from './waits.mjs';
