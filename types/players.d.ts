// Players' input, and fingers. See docs/players.md and docs/controls.md.
import type { Vec2, Vec3 } from './math.js';
import type { EventHandler } from './rondo.js';

/** One player's input on this tick. It holds nothing but the number, so it can be kept. */
export interface Player {
    readonly index: number;
    /** False for one who has left, or has yet to join. */
    readonly present: boolean;
    isPressed(action: string): boolean;
    /** Whether it began on this tick. */
    wasPressed(action: string): boolean;
    /** From -1 to 1. */
    axis(name: string): number;
    /** How far the view was turned on this tick, in pixels to the left and up. */
    readonly look: Vec2;
    /** From the middle of the view, to the right and up, in halves of its height. */
    readonly pointer: Vec2 | null;
    /** The point of the world that is under the pointer: in 3D, on the level plane at this height. */
    aim(height?: number): Vec3 | null;

    /** 0.2 seconds unless it says otherwise. Each motor goes from 0 to 1. */
    rumble(seconds?: number, strong?: number, weak?: number): void;
    capturePointer(captured?: boolean): void;
    /** The next control that the player presses becomes that of an action, or of half an axis such as 'moveX-'. */
    rebind(name: string): void;
    resetControls(): void;
    /** Asks for a `controlLabel` event on the app for each action and each half of an axis. */
    labelControls(): void;
}

/** What the app's `controlLabel` event brings. */
export interface ControlLabel {
    player: number;
    name: string;
    /** 'Space', 'Left mouse', 'LB'; empty if it has no control. */
    label: string;
}

export declare class Touch {
    private constructor();
    /** It stands for the finger until that lifts. */
    readonly id: number;
    /** In pixels from the top left of the view. */
    readonly x: number;
    readonly y: number;
}

export declare class TouchEvent {
    private constructor();
    /** The fingers that are down. */
    readonly touches: Touch[];
    readonly changedTouches: Touch[];
    /** As a browser would give it. */
    readonly event: Record<string, any>;
    getTouchById(id: number, list: Touch[]): Touch | null;
}

/** Fires `touchstart`, `touchmove` and `touchend`. */
export declare class TouchDevice extends EventHandler {
    static readonly EVENT_TOUCHSTART: 'touchstart';
    static readonly EVENT_TOUCHMOVE: 'touchmove';
    static readonly EVENT_TOUCHEND: 'touchend';
    static readonly EVENT_TOUCHCANCEL: 'touchcancel';
    constructor(element?: unknown);
    /** These two start and stop its events. */
    attach(element?: unknown): void;
    detach(): void;
}
