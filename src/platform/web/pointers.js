// The mouse and the fingers on a canvas.
import { Kind } from './events.js';

/** @import { Emit } from './events.js' */

const mostFingers = 10;
/** A notch of a wheel in each `deltaMode`: pixels, lines and pages. */
const notches = [100, 3, 1];

export class Pointers {
    /** @type {Set<number>} */
    #buttons = new Set();
    /**
     * By `Event::index`.
     * @type {({id: number, x: number, y: number} | null)[]}
     */
    #fingers = Array(mostFingers).fill(null);
    #mouse = { x: 0, y: 0 };
    #wantsCapture = false;
    #canvas;
    #emit;
    #size;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {{emit: Emit, size: () => number[], onEscape: () => void}} window `onEscape` hears when the browser has
     *     taken a captured mouse back.
     * @param {AbortSignal} signal Ends its listening.
     */
    constructor(canvas, { emit, size, onEscape }, signal) {
        this.#canvas = canvas;
        this.#emit = emit;
        this.#size = size;
        const options = { signal, passive: false };

        // A drag may leave the canvas. Pointer events would not tell of a second button.
        canvas.addEventListener('mousedown', (event) => this.#press(event), options);
        addEventListener('mouseup', (event) => this.#lift(event), options);
        addEventListener('mousemove', (event) => this.#move(event), options);
        canvas.addEventListener('wheel', (event) => this.#turn(event), options);
        canvas.addEventListener('contextmenu', (event) => event.preventDefault(), options);

        for (const type of /** @type {const} */ (['touchstart', 'touchmove', 'touchend', 'touchcancel'])) {
            canvas.addEventListener(type, (event) => this.#touch(event), options);
        }
        document.addEventListener('pointerlockchange', () => {
            const isLocked = document.pointerLockElement === canvas;
            if (isLocked && !this.#wantsCapture) document.exitPointerLock();
            if (!isLocked && this.#wantsCapture) onEscape();
        }, options);
    }

    /** @param {boolean} captured */
    capture(captured) {
        this.#wantsCapture = captured;
        if (captured) this.#lock();
        else if (document.pointerLockElement) document.exitPointerLock();
    }

    releaseAll() {
        for (const index of this.#buttons) this.#emit({ kind: Kind.PointerUp, index, ...this.#mouse });
        this.#buttons.clear();
        for (const [index, finger] of this.#fingers.entries()) {
            if (finger) this.#emit({ kind: Kind.TouchUp, index, x: finger.x, y: finger.y });
        }
        this.#fingers.fill(null);
    }

    /** A browser refuses unless the player has just done something, so each click tries again. */
    #lock() {
        if (document.pointerLockElement !== this.#canvas) this.#canvas.requestPointerLock?.()?.catch(() => {});
    }

    /** @param {{clientX: number, clientY: number}} pointer */
    #placeOf({ clientX, clientY }) {
        const box = this.#canvas.getBoundingClientRect(), [width, height] = this.#size();
        return { x: (clientX - box.x) * width / (box.width || 1), y: (clientY - box.y) * height / (box.height || 1) };
    }

    /** @param {MouseEvent} event */
    #press(event) {
        event.preventDefault(); // The middle button would scroll.
        this.#canvas.focus();
        if (this.#wantsCapture) this.#lock();
        this.#buttons.add(event.button);
        this.#mouse = this.#placeOf(event);
        this.#emit({ kind: Kind.PointerDown, index: event.button, ...this.#mouse });
    }

    /** @param {MouseEvent} event */
    #lift(event) {
        if (!this.#buttons.delete(event.button)) return;
        event.preventDefault(); // The side buttons would leave the page.
        this.#emit({ kind: Kind.PointerUp, index: event.button, ...this.#placeOf(event) });
    }

    /** @param {MouseEvent} event */
    #move(event) {
        this.#mouse = this.#placeOf(event);
        this.#emit({ kind: Kind.PointerMove, dx: event.movementX, dy: event.movementY, ...this.#mouse });
    }

    /** @param {WheelEvent} event */
    #turn(event) {
        event.preventDefault();
        const value = event.deltaY / notches[event.deltaMode];
        if (value !== 0) this.#emit({ kind: Kind.Wheel, value, ...this.#placeOf(event) });
    }

    /** @param {TouchEvent} event */
    #touch(event) {
        if (event.cancelable) event.preventDefault(); // or a finger on a stick would also be a click
        const lands = event.type === 'touchstart', moves = event.type === 'touchmove';
        for (const touch of event.changedTouches) {
            const index = this.#fingers.findIndex((finger) => lands ? !finger : finger?.id === touch.identifier);
            if (index < 0) continue;
            const place = this.#placeOf(touch);
            this.#fingers[index] = lands || moves ? { id: touch.identifier, ...place } : null;
            this.#emit({ kind: lands ? Kind.TouchDown : moves ? Kind.TouchMove : Kind.TouchUp, index, ...place });
        }
    }
}
