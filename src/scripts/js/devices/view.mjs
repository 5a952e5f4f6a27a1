/** @import { EventHandler } from '../events.mjs' */

/** What the game is drawn on. Its size is in pixels. */
export const view = {
    width: 1280,
    height: 720,
    /** The graphics device, once a script has asked for it. @type {EventHandler | undefined} */
    device: undefined,
};
