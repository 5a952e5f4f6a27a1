// Sound in script classes. docs/sound.md is its manual.
import type { Asset } from './assets.js';
import { Component, EventHandler, type Entity } from './rondo.js';

export declare const DISTANCE_LINEAR: 'linear', DISTANCE_INVERSE: 'inverse', DISTANCE_EXPONENTIAL: 'exponential';

/** A name among the game's `assets`, a path, an Asset, or the id of one. */
export type SoundReference = string | Asset<any> | number;

export interface Falloff {
    distanceModel: 'linear' | 'inverse' | 'exponential';
    /** Nearer than this it is at full volume. */
    refDistance: number;
    /** Further than this it fades no more. */
    maxDistance: number;
    rollOffFactor: number;
}

export interface EffectOptions extends Partial<Falloff> {
    volume?: number;
    /** 2 is twice as fast, and an octave up. */
    pitch?: number;
    /** From -1 on the left to 1 on the right, for a sound with no position. */
    pan?: number;
    bus?: string;
    /** Where it comes from: a point, or where an entity is now. */
    position?: Entity | { x: number; y: number; z?: number };
    /** Who hears it, if not everyone. */
    player?: number;
}

export interface MusicOptions {
    volume?: number;
    loop?: boolean;
    /** The part that repeats, in seconds. */
    loopStart?: number;
    loopEnd?: number;
    /** The seconds in which it comes in, and the last piece goes. */
    fade?: number;
}

/** `app.systems.sound`. */
export declare class SoundComponentSystem {
    /** Of the bus 'master'. */
    volume: number;
    /** The name or the path of the music that was last asked for. */
    readonly music: string | null;
    /** Plays it once. */
    playSound(sound: SoundReference, options?: EffectOptions): void;
    /** Music that is playing already goes on, with the new options. */
    playMusic(sound: SoundReference, options?: MusicOptions): void;
    stopMusic(options?: { fade?: number }): void;
    /** Where its fader is, or is going. */
    getBusVolume(bus: string): number;
    setBusVolume(bus: string, volume: number, seconds?: number): void;
    /** Lowers a bus for that long. */
    duck(bus: string, volume: number, seconds: number): void;
    /** Changes to a snapshot of the game's mixer, or to 'base'. */
    recall(snapshot: string, seconds?: number): void;
}

/** What an asset of type 'audio' turns into. */
export declare class Sound {
    private constructor();
    /** In seconds. */
    readonly duration: number;
}

/** One playing of a slot. It fires `pause`, `resume`, `stop` and `end`. */
export declare class SoundInstance extends EventHandler {
    private constructor();
    readonly isPlaying: boolean;
    readonly isPaused: boolean;
    readonly isStopped: boolean;
    readonly startTime: number;
    readonly duration: number;
    /** In seconds, from `startTime`. */
    currentTime: number;
    /** The component's volume and pitch multiply these two. */
    volume: number;
    pitch: number;
    loop: boolean;
    /** These three give whether anything changed. */
    pause(): boolean;
    resume(): boolean;
    stop(): boolean;
}

export interface SlotSettings {
    /** Reading it gives the asset's id. */
    asset: SoundReference | null;
    volume: number;
    pitch: number;
    loop: boolean;
    /** It starts when the component does. */
    autoPlay: boolean;
    /** Otherwise playing it again restarts it. */
    overlap: boolean;
    /** The part of the file that it plays, in seconds. */
    startTime: number;
    duration: number;
    bus: string | null;
}

/** It fires `play`, `pause`, `resume`, `stop` and `end`, each with the instance. */
export declare class SoundSlot extends EventHandler {
    private constructor();
    readonly name: string;
    readonly instances: SoundInstance[];
    readonly isLoaded: boolean;
    readonly isPlaying: boolean;
    readonly isPaused: boolean;
    readonly isStopped: boolean;
    play(): SoundInstance | null;
    pause(): boolean;
    resume(): boolean;
    stop(): boolean;
}
export interface SoundSlot extends SlotSettings {}

export interface SoundSettings extends Falloff {
    enabled: boolean;
    volume: number;
    pitch: number;
    /** Whether its sounds come from the entity's place. */
    positional: boolean;
}
export type SoundComponentOptions = Partial<SoundSettings> & { slots?: Record<string, Partial<SlotSettings>> };

/** `entity.sound`. It fires `play`, `pause`, `resume`, `stop` and `end`, each with the slot and the instance. */
export declare class SoundComponent extends Component {
    slots: Record<string, SoundSlot>;
    slot(name: string): SoundSlot | undefined;
    /** Gives null if the name is taken. */
    addSlot(name: string, options?: Partial<SlotSettings>): SoundSlot | null;
    removeSlot(name: string): void;
    /** Gives null if it makes no sound, as while it is switched off. */
    play(name: string): SoundInstance | null;
    /** With no name, these three are for every slot. */
    pause(name?: string): void;
    resume(name?: string): void;
    stop(name?: string): void;
    isPlaying(name: string): boolean;
    isPaused(name: string): boolean;
    isStopped(name: string): boolean;
    isLoaded(name: string): boolean;
}
export interface SoundComponent extends SoundSettings {}

/** `entity.audiolistener`. Sounds are heard from its entity, and not from the camera. */
export declare class AudioListenerComponent extends Component {
    enabled: boolean;
}

// These are only names to list.
export declare class AudioHandler {}
export declare class AudioListenerComponentSystem {}
export declare class SoundManager {}
