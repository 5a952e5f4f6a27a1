// What the page shows around the canvas. Text goes in only as `textContent`, since games and replays supply it.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export const canvas = /** @type {HTMLCanvasElement} */ (element('game'));
const mostErrorsShown = 5;

/**
 * Covers the game.
 * @param {{title: string, text?: string, progress?: number, button?: string}} card Progress is from 0 to 1.
 */
export function showCard({ title, text = '', progress, button }) {
    element('card').hidden = false;
    element('title').textContent = title;
    element('text').textContent = text;
    Object.assign(element('progress'), { hidden: progress === undefined, value: progress ?? 0 });
    Object.assign(element('again'), { hidden: !button, textContent: button ?? '' });
    if (button) element('again').focus();
}

export function hideCard() {
    element('card').hidden = true;
}

/** @param {string} text */
export function showError(text) {
    element('trouble').hidden = false;
    if (element('errors').childElementCount >= mostErrorsShown) return;
    const report = element('errors').appendChild(document.createElement('pre'));
    for (const line of text.split('\n')) {
        const className = /^ *\d* \| /.test(line) ? 'excerpt' : ''; // Wrapped, its carets would point at nothing.
        report.append(Object.assign(document.createElement('span'), { className, textContent: `${line}\n` }));
    }
}

export function clearErrors() {
    element('trouble').hidden = true;
    element('errors').replaceChildren();
}

/** @param {boolean} offered */
export function offerReplay(offered) {
    element('replay').hidden = !offered;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function giveFile(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {{playAgain(): void, saveReplay(): void, openFile(file: File): void}} actions */
export function listen({ playAgain, saveReplay, openFile }) {
    const buttons = { again: playAgain, restart: playAgain, replay: saveReplay, dismiss: clearErrors };
    for (const [id, act] of Object.entries(buttons)) {
        element(id).addEventListener('click', () => {
            canvas.focus(); // or the next jump would press it again
            act();
        });
    }
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
        event.preventDefault();
        const file = event.dataTransfer?.files[0];
        if (file) openFile(file);
    });
}

/** Until what has just been shown is on the screen, before work that blocks. A hidden tab does not wait for that. */
export function painted() {
    return new Promise((resolve) => {
        requestAnimationFrame(() => setTimeout(resolve));
        setTimeout(resolve, 200);
    });
}
