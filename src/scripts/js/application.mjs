// What a standalone program sets up, and the parts of `app` that concern the screen and the devices.
import { App, app } from './app.mjs';
import { loadAssets } from './assets/api.mjs';
import { DEVICETYPE_WEBGPU, FILLMODE_KEEP_ASPECT, RESOLUTION_FIXED } from './constants.mjs';
import { GamePads, Keyboard, Mouse, TouchDevice } from './devices/devices.mjs';
import { view } from './devices/view.mjs';
import { dispatch, EventHandler } from './events.mjs';
import { need } from './late.mjs';
import { natives } from './natives.mjs';
import { loadPhysics } from './physics/api.mjs';
import { loadSound } from './sound/api.mjs';
import { giveUpName } from './spare_names.mjs';

/** Tells the size of the view, and fires `resizecanvas`. */
export class GraphicsDevice extends EventHandler {
    static EVENT_RESIZE = 'resizecanvas';

    maxPixelRatio = 1;
    deviceType = DEVICETYPE_WEBGPU;
    isWebGPU = true;
    isWebGL2 = false;

    get width() {
        return view.width;
    }

    get height() {
        return view.height;
    }

    get clientRect() {
        return { width: view.width, height: view.height };
    }

    get canvas() {
        return /** @type {any} */ (globalThis).document.createElement('canvas');
    }

    resizeCanvas() {}

    setResolution() {}
}

const theDevice = () => view.device ??= new GraphicsDevice();

export const createGraphicsDevice = async () => theDevice();

export class AppOptions {
    /** @type {unknown[]} */
    componentSystems = [];
    /** @type {unknown[]} */
    resourceHandlers = [];
}

// Every kind of component is always there, so these are only names to list.
export class CameraComponentSystem {}
export class LightComponentSystem {}
export class RenderComponentSystem {}
export class ScriptComponentSystem {}

/** @typedef {{ keyboard?: Keyboard, mouse?: Mouse, gamepads?: GamePads, touch?: TouchDevice }} Devices */

/** What is made when it is first asked for. @type {Devices & { systems?: object }} */
const parts = {};
const canvasModes = { fill: FILLMODE_KEEP_ASPECT, resolution: RESOLUTION_FIXED };

/** A game has one app, which `new` gives. */
export class AppBase extends App {
    static getApplication() {
        return app;
    }

    constructor() {
        super();
        // A subclass brings its methods.
        return Object.setPrototypeOf(app, new.target === AppBase ? Application.prototype : new.target.prototype);
    }

    get scene() {
        return need('appearance/scene.mjs');
    }

    get assets() {
        return loadAssets().registry;
    }

    get hud() {
        return need('hud/hud.mjs').hud;
    }

    get graphicsDevice() {
        return theDevice();
    }

    get keyboard() {
        return parts.keyboard ??= new Keyboard(this);
    }

    set keyboard(keyboard) {
        parts.keyboard = keyboard;
    }

    get mouse() {
        return parts.mouse ??= new Mouse();
    }

    set mouse(mouse) {
        parts.mouse = mouse;
    }

    get gamepads() {
        return parts.gamepads ??= new GamePads();
    }

    set gamepads(gamepads) {
        parts.gamepads = gamepads;
    }

    get touch() {
        return parts.touch ??= new TouchDevice();
    }

    set touch(touch) {
        parts.touch = touch;
    }

    get soundManager() {
        return loadSound().system;
    }

    /** Only those of physics and sound are here. */
    get systems() {
        return parts.systems ??= {
            get rigidbody() {
                return loadPhysics().systems.rigidbody;
            },
            get collision() {
                return loadPhysics().systems.collision;
            },
            get sound() {
                return loadSound().system;
            },
        };
    }

    /** How many ticks have been completed. */
    get frame() {
        return Math.max(natives.now() - 1, 0);
    }

    get timeScale() {
        return this.paused ? 0 : 1;
    }

    /** 0 is a pause in which every script is still updated, with a `dt` of 0. */
    set timeScale(scale) {
        if (scale !== 0 && scale !== 1) natives.lacks('app.timeScale other than 0 or 1');
        natives.setNextPause(scale === 0, true);
    }

    /** It takes effect on the next tick. Only scripts with `runsWhilePaused` are then updated. */
    get paused() {
        return natives.nextPause() !== 0;
    }

    set paused(paused) {
        natives.setNextPause(paused);
    }

    get players() {
        return need('devices/players.mjs').list();
    }

    set players(value) {
        giveUpName(this, 'players', value);
    }

    /** The entry scene again, with no score, at the end of this tick. */
    restart() {
        natives.restart(true);
    }

    restartScene() {
        natives.restart(false);
    }

    /** Closes the window. */
    quit() {
        natives.quit();
    }

    get fillMode() {
        return canvasModes.fill;
    }

    get resolutionMode() {
        return canvasModes.resolution;
    }

    /** @param {Devices} [options] */
    init({ keyboard, mouse, gamepads, touch } = {}) {
        for (const [name, device] of Object.entries({ keyboard, mouse, gamepads, touch })) {
            if (device) Object.assign(parts, { [name]: device });
        }
        this.scene.ambientLight.set(0, 0, 0);
    }

    /** Ticks come whether or not this is called. */
    start() {
        dispatch(this, 'start', { timestamp: performance.now(), target: this });
    }

    /** Fires `destroy`, destroys every entity, and drops the app's listeners. */
    destroy() {
        dispatch(this, 'destroy', this);
        for (const entity of natives.childList(this.root).reverse()) entity.destroy();
        for (const handler of [this, parts.keyboard, parts.mouse, parts.gamepads, parts.touch]) handler?.off();
    }

    /** @param {string} mode */
    setCanvasFillMode(mode) {
        canvasModes.fill = mode;
    }

    /** @param {string} mode */
    setCanvasResolution(mode) {
        canvasModes.resolution = mode;
    }

    resizeCanvas() {
        return { width: view.width, height: view.height };
    }

    updateCanvasSize() {}

    /** @param {unknown} start @param {unknown} end @param {unknown} [color] */
    drawLine(start, end, color) {
        need('debug_lines.mjs').line(start, end, color);
    }

    /** @param {unknown[]} positions @param {unknown} [colors] */
    drawLines(positions, colors) {
        need('debug_lines.mjs').lines(positions, colors);
    }

    /** @param {number[]} positions @param {unknown} [colors] */
    drawLineArrays(positions, colors) {
        need('debug_lines.mjs').lineArrays(positions, colors);
    }

    /** @param {unknown} center @param {number} radius @param {unknown} [color] @param {number} [segments] */
    drawWireSphere(center, radius, color, segments) {
        need('debug_lines.mjs').sphere(center, radius, color, segments);
    }

    /** @param {unknown} min @param {unknown} max @param {unknown} [color] @param {unknown[]} rest A matrix is third. */
    drawWireAlignedBox(min, max, color, ...rest) {
        need('debug_lines.mjs').box(min, max, color, rest[2]);
    }

    isHidden() {
        return false;
    }
}

export class Application extends AppBase {
    /** @param {unknown} [_canvas] @param {Devices} [options] */
    constructor(_canvas, options) {
        super();
        this.init(options);
    }
}

Object.setPrototypeOf(app, Application.prototype);

export const platform = Object.freeze({
    name: 'rondo', browser: false, desktop: true, mobile: false, touch: false, gamepads: true,
});

/** Game time, in milliseconds. */
export const now = () => performance.now();
