// Keys, by their places on the keyboard.
import { Kind } from './events.js';

/** @import { Emit } from './events.js' */

/** @type {Record<string, string>} */
const usLabels = {
    Minus: '-', Equal: '=', BracketLeft: '[', BracketRight: ']', Backslash: '\\', Semicolon: ';', Quote: "'",
    Backquote: '`', Comma: ',', Period: '.', Slash: '/', Enter: 'Return', ContextMenu: 'Menu',
    NumpadDivide: 'Keypad /', NumpadMultiply: 'Keypad *', NumpadSubtract: 'Keypad -', NumpadAdd: 'Keypad +',
    NumpadDecimal: 'Keypad .', NumpadEqual: 'Keypad =',
};

/**
 * Shortcuts still work, and so does the way to the page's own buttons. Control with a key that moves the player is
 * more likely a crouch than a wish to save or bookmark the page.
 * @param {KeyboardEvent} event
 */
function isAlsoBrowsers({ code, ctrlKey, metaKey, shiftKey }) {
    if (/^F(5|11|12)$/.test(code) || (code === 'Tab' && shiftKey)) return true;
    return metaKey || (ctrlKey && !/^(Key[ASD]|Space|Arrow.*)$/.test(code));
}

function toggleFullscreen() {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen?.();
    change?.catch(() => {}); // A frame may forbid it.
}

export class Keyboard {
    /** @type {Set<string>} */
    #held = new Set();
    /** @type {Map<string, string> | undefined} */
    #layout;
    #emit;

    /**
     * @param {Emit} emit
     * @param {AbortSignal} signal Ends its listening.
     */
    constructor(emit, signal) {
        this.#emit = emit;
        addEventListener('keydown', (event) => this.#press(event), { signal });
        addEventListener('keyup', (event) => this.#lift(event), { signal });
        // Only some browsers tell, and only outside frames.
        Reflect.get(navigator, 'keyboard')?.getLayoutMap?.()
            .then((/** @type {Map<string, string>} */ layout) => this.#layout = layout, () => {});
    }

    /**
     * What is printed on the key: "W", "Left Shift".
     * @param {string} key
     */
    label(key) {
        const printed = key.startsWith('Digit') ? undefined : this.#layout?.get(key)?.toUpperCase();
        return printed ?? usLabels[key] ?? key.replace(/^(Key|Digit|Arrow)/, '')
            .replace('Numpad', 'Keypad ').replace(/^(.+)(Left|Right)$/, '$2 $1');
    }

    /**
     * For a press that the browser has kept to itself.
     * @param {string} key
     */
    tap(key) {
        if (this.#held.has(key)) return;
        this.#emit({ kind: Kind.KeyDown, key });
        this.#emit({ kind: Kind.KeyUp, key });
    }

    releaseAll() {
        for (const key of this.#held) this.#emit({ kind: Kind.KeyUp, key });
        this.#held.clear();
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        if (!event.code || event.code === 'F11' || event.target instanceof HTMLButtonElement) return;
        if (!isAlsoBrowsers(event)) event.preventDefault();
        if (event.code === 'Enter' && event.altKey) {
            if (!event.repeat) toggleFullscreen();
            return;
        }
        this.#report(this.#held.has(event.code) ? Kind.KeyRepeat : Kind.KeyDown, event);
        this.#held.add(event.code);
    }

    /** @param {KeyboardEvent} event */
    #lift(event) {
        if (this.#held.delete(event.code)) this.#report(Kind.KeyUp, event);
        if (event.key === 'Meta') this.releaseAll(); // macOS tells of no key that lifts while Command is down.
    }

    /**
     * @param {number} kind
     * @param {KeyboardEvent} event
     */
    #report(kind, { code, shiftKey, ctrlKey, altKey, metaKey }) {
        this.#emit({ kind, key: code, shift: shiftKey, control: ctrlKey, alt: altKey, meta: metaKey });
    }
}
