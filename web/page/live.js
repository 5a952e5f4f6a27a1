// Hot reload under `rondo run --web`: brings saved files into the page, and takes what the game prints to the terminal.
// src/cli/serve.cpp is the other end. An export does without this file.
import { download, downloadJson, urlOf } from './downloads.js';

/** @import { Manifest } from './loader.js' */
/** @import { LiveGame } from './main.js' */

/** @typedef {Manifest & {revision: string, problems: string[]}} News */

const retryMilliseconds = 1000;
/** Together they keep a request under the server's limit, even if every character has to be escaped. */
const longestReport = 4000, reportsAtOnce = 40;
const mostReportsWaiting = 2000;

/** The terminal of the command that serves the page. */
class Terminal {
    /** @type {{text: string, isLog: boolean}[]} */
    #waiting = [];
    #dropped = 0;
    #isSending = false;

    /**
     * @param {string} text
     * @param {boolean} isLog
     */
    print(text, isLog) {
        if (isLog && this.#waiting.length >= mostReportsWaiting) this.#dropped++;
        else this.#waiting.push({ text: text.slice(0, longestReport).toWellFormed(), isLog });
        if (!this.#isSending) this.#send();
    }

    /** One request at a time, which keeps them in order. */
    async #send() {
        this.#isSending = true;
        while (this.#waiting.length > 0) {
            const reports = this.#waiting.splice(0, reportsAtOnce);
            if (this.#dropped > 0 && this.#waiting.length === 0) {
                reports.push({ text: `rondo: ${this.#dropped} lines are only in the browser's console`, isLog: false });
                this.#dropped = 0;
            }
            await fetch('live/reports', { method: 'POST', body: JSON.stringify(reports) })
                .catch(() => this.#waiting.length = 0);
        }
        this.#isSending = false;
    }
}

/**
 * The page repeats every report in the console. This hears each of them, from those that came before it was called.
 * @param {(text: string, isLog: boolean) => void} listener
 */
function overhearConsole(listener) {
    const { logs, warnings, errors } = Reflect.get(window, 'rondo');
    for (const text of logs) listener(text, true);
    for (const text of [...warnings, ...errors]) listener(text, false);
    for (const method of /** @type {const} */ (['log', 'info', 'warn', 'error'])) {
        const original = console[method];
        console[method] = (...values) => {
            original(...values);
            listener(values.join(' '), method === 'log');
        };
    }
}

/**
 * The engine watches "a.png" and not "a.png.baked", which stands in for it. It takes baked bytes under either name.
 * @param {string} path
 */
const namesOf = (path) => new Set([path, path.replace(/\.baked$/, '')]);

/**
 * All in one step, so that files that were saved together reload together.
 * @param {LiveGame} game
 * @param {Manifest & {problems?: string[]}} before
 * @param {News} news
 */
async function takeChanges(game, before, news) {
    const gone = new Map(before.files.map(({ path, digest }) => [path, digest]));
    // Any write takes the errors off the page, as a problem that has gone should.
    if (before.problems?.length) gone.set(news.entry, '');
    const changed = news.files.filter(({ path, digest }) => gone.get(path) !== digest);
    for (const { path } of news.files) gone.delete(path);

    const contents = await Promise.all(changed.map((file) => download({ url: urlOf('game', file) })));
    for (const path of gone.keys()) for (const name of namesOf(path)) game.remove(name);
    changed.forEach(({ path }, index) => namesOf(path).forEach((name) => game.write(name, contents[index])));
}

/** @param {LiveGame} game */
export default async function follow(game) {
    const terminal = new Terminal();
    /** @type {Manifest & Partial<News>} */
    let shown = game.manifest;
    overhearConsole((text, isLog) => {
        if (!isLog && text.startsWith('rondo: did not reload ') && text.endsWith('reset the game to use it')) {
            terminal.print(text.replace(/reset the game to use it$/, 'so the game starts again'), false);
            Reflect.get(window, 'rondo').play();
        } else if (!shown.problems?.includes(text)) { // which the server has printed
            terminal.print(text, isLog);
        }
    });

    for (;;) {
        try {
            /** @type {News} */
            const news = await downloadJson(`live/news?${shown.revision ?? ''}`);
            // The server may have been started again, on another game.
            if (news.entry !== shown.entry || (news.id || news.title) !== game.manifest.id) return location.reload();
            await takeChanges(game, shown, news);
            shown = news;
            for (const problem of news.problems) game.showError(problem);
        } catch {
            await new Promise((resolve) => setTimeout(resolve, retryMilliseconds)); // until it is back
        }
    }
}
