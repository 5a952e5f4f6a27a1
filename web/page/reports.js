// Sorts what the engine prints into logs, notes, warnings and errors, and repeats it all in the browser's console.

/** So that a game that logs every tick does not fill the memory. */
const mostKept = 1000;

/**
 * @param {string[]} list
 * @param {string} text
 */
function keep(list, text) {
    if (list.push(text) > 2 * mostKept) list.splice(0, mostKept);
}

export class Reports {
    /** @type {string[]} */
    logs = [];
    /** @type {string[]} */
    notes = [];
    /** @type {string[]} */
    warnings = [];
    /** @type {string[]} */
    errors = [];
    /**
     * The lines so far of a warning or an error.
     * @type {{lines: string[], isWarning: boolean} | null}
     */
    #open = null;
    #onError;

    /** @param {(text: string) => void} onError */
    constructor(onError) {
        this.#onError = onError;
    }

    /** @param {string} line */
    log(line) {
        keep(this.logs, line);
        console.log(line);
    }

    /** @param {string} text */
    warn(text) {
        keep(this.warnings, text);
        console.warn(text);
    }

    /** @param {string} text */
    error(text) {
        keep(this.errors, text);
        console.error(text);
        this.#onError(text);
    }

    /**
     * Takes a line of the engine's standard error. A report begins "PLACE: error: ", and is printed in one go.
     * @param {string} printed
     */
    hear(printed) {
        const line = printed.replace(/(^|[ (])\/game\//g, '$1');
        const severity = /^(?:\S.*?: )??(error|warning): /.exec(line)?.[1];
        if (severity || line.startsWith('rondo: ')) this.flush();
        if (severity) {
            this.#open = { lines: [line], isWarning: severity === 'warning' };
            queueMicrotask(() => this.flush());
        } else if (this.#open) {
            this.#open.lines.push(line);
        } else {
            keep(this.notes, line);
            console.info(line);
        }
    }

    flush() {
        if (!this.#open) return;
        const { lines, isWarning } = this.#open;
        this.#open = null;
        if (isWarning) this.warn(lines.join('\n'));
        else this.error(lines.join('\n'));
    }
}
