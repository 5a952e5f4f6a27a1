// `platform::Window` on a canvas, whose size is the page's to decide. It is for one run of the engine.
import { Kind } from './events.js';
import { Gamepads } from './gamepads.js';
import { Keyboard } from './keyboard.js';
import { Pointers } from './pointers.js';

/** @import { DeviceEvent } from './events.js' */

const maxSize = 8192; // Window::kMaxSize

export class CanvasWindow {
    isOpen = false;
    /** @type {DeviceEvent[]} */
    #events = [];
    #size = [0, 0];
    /**
     * In the display's own pixels, where the browser tells them.
     * @type {ResizeObserverSize | undefined}
     */
    #exactSize;
    #listening = new AbortController();
    #canvas;
    #onFrame;
    #keyboard;
    #pointers;
    #gamepads;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {() => void} onFrame Hears of the end of each frame.
     */
    constructor(canvas, onFrame) {
        this.#canvas = canvas;
        this.#onFrame = onFrame;
        const { signal } = this.#listening;
        const emit = (/** @type {DeviceEvent} */ event) => void (this.isOpen && this.#events.push(event));
        const onEscape = () => this.#keyboard.tap('Escape');
        this.#keyboard = new Keyboard(emit, signal);
        this.#pointers = new Pointers(canvas, { emit, size: () => this.#size, onEscape }, signal);
        this.#gamepads = new Gamepads(emit);

        addEventListener('blur', () => this.#releaseAll(), { signal });
        document.addEventListener('visibilitychange', () => document.hidden && this.#releaseAll(), { signal });
        const sizes = new ResizeObserver(([entry]) => this.#exactSize = entry.devicePixelContentBoxSize?.[0]);
        sizes.observe(canvas);
        signal.addEventListener('abort', () => sizes.disconnect());
    }

    open() {
        this.isOpen = !this.#listening.signal.aborted;
        this.#measure();
        this.#canvas.focus();
    }

    /** The engine ends with its next frame. */
    close() {
        this.isOpen = false;
        this.#pointers.capture(false);
        this.#listening.abort();
    }

    /** Before a frame's events are taken. */
    gatherEvents() {
        this.#measure();
        this.#gamepads.look();
    }

    takeEvent() {
        return this.#events.shift();
    }

    /**
     * A hidden tab gets no frames, so its game waits.
     * @param {(milliseconds: number) => void} resume
     */
    requestFrame(resume) {
        this.#onFrame();
        requestAnimationFrame(resume);
    }

    /** Its width and height, in pixels. */
    visibleSize() {
        return this.#size;
    }

    /** @param {boolean} captured */
    capturePointer(captured) {
        this.#pointers.capture(captured);
    }

    /** @param {Parameters<Gamepads['rumble']>} effect */
    rumble(...effect) {
        return this.#gamepads.rumble(...effect);
    }

    /** @param {string} key */
    keyLabel(key) {
        return this.#keyboard.label(key);
    }

    #releaseAll() {
        this.#keyboard.releaseAll();
        this.#pointers.releaseAll();
    }

    #measure() {
        const { width, height } = this.#canvas.getBoundingClientRect();
        const exact = [this.#exactSize?.inlineSize ?? NaN, this.#exactSize?.blockSize ?? NaN];
        // The exact size comes a frame late, and not at all if only the pixel ratio changes.
        const pixels = [width, height].map((side) => side * devicePixelRatio)
            .map((side, axis) => Math.abs(exact[axis] - side) <= 1 ? exact[axis] : side);
        const scale = Math.min(1, maxSize / Math.max(...pixels));
        const [x, y] = pixels.map((side) => Math.round(side * scale));
        if (x === this.#size[0] && y === this.#size[1]) return;
        this.#size = [x, y];
        if (x > 0 && y > 0) this.#events.unshift({ kind: Kind.Resize, x, y });
    }
}
