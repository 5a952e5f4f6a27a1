// The tests' one browser. It draws in software, so pages are tiny, and the engine gets a frame only when it is awaited.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import process from 'node:process';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { chromium, root } from './programs.mjs';

const softwareWebGpu = [
    '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--enable-unsafe-webgpu', '--enable-features=Vulkan',
    '--use-vulkan=swiftshader', '--use-webgpu-adapter=swiftshader',
];
const patience = 120_000;

export const viewport = { width: 192, height: 108 };

let browser;

export async function closeBrowser() {
    await (await browser)?.close();
}

/**
 * Runs in the page, before its own scripts. Each frame takes a little under six ticks, however slow the machine, so
 * what it shows is all but the last of them.
 */
function rationFrames() {
    const request = requestAnimationFrame, waiting = [];
    let time = 0;
    performance.now = () => time;
    globalThis.requestAnimationFrame = (callback) => waiting.push(callback);
    globalThis.giveFrame = () => new Promise((resolve) => request(() => {
        time += 99.99;
        for (const callback of waiting.splice(0)) callback(time);
        resolve();
    }));
}

export class Tab {
    /** What the browser's console called an error or a warning, such as WebGPU's own complaints. */
    complaints = [];
    /** The URL of each request, without its query. */
    requests = [];

    /** A tab with storage of its own, which closes with the test. `options` are those of a Playwright context. */
    static async open(test, options = {}) {
        const playwright = createRequire(join(root, 'web/package.json'))('playwright-core');
        browser ??= playwright.chromium.launch({ executablePath: chromium, args: softwareWebGpu });
        const context = await (await browser).newContext({ viewport, ...options });
        test.after(() => context.close());
        context.setDefaultTimeout(patience);
        await context.addInitScript(rationFrames);
        return new Tab(await context.newPage());
    }

    constructor(page) {
        this.page = page;
        page.on('request', (request) => this.requests.push(request.url().split('?')[0]));
        page.on('pageerror', (error) => this.complaints.push(String(error)));
        page.on('console', (message) => {
            if (['error', 'warning'].includes(message.type())) this.complaints.push(message.text());
        });
    }

    /** Opens a game, and waits until it has drawn a frame. */
    async play(url) {
        await this.page.goto(`${url}?quality=low`);
        await this.reach('running');
    }

    /** What `window.rondo` says now. */
    status() {
        return this.page.evaluate(() => {
            const { state, frames, logs, warnings, errors, verdict } = globalThis.rondo ?? {};
            return { state, frames, logs, warnings, errors, verdict };
        });
    }

    /** Gives frames until `isDone(status)`, and returns that status. */
    async until(isDone) {
        for (const deadline = Date.now() + patience; ;) {
            const status = await this.status();
            if (status.state && await isDone(status)) return status;
            if (Date.now() > deadline || ['failed', 'unsupported'].includes(status.state))
                assert.fail(`it never came to ${isDone}: ${inspect({ ...status, complaints: this.complaints })}`);
            await this.page.evaluate(() => globalThis.giveFrame());
            if (status.state !== 'running') await sleep(30);
        }
    }

    reach(state) {
        return this.until((status) => status.state === state);
    }

    untilLogged(line) {
        return this.until(({ logs }) => logs.includes(line));
    }

    async draw(count) {
        const last = (await this.status()).frames + count;
        await this.until(({ frames }) => frames >= last);
    }

    async quit() {
        await this.page.evaluate(() => void globalThis.rondo.quit());
        await this.reach('ended');
    }

    /** All that a person can read on the page. */
    text() {
        return this.page.innerText('body');
    }

    async assertNoTrouble() {
        const { errors, warnings } = await this.status();
        assert.deepEqual([...errors, ...warnings, ...this.complaints], []);
    }

    /** The pixels of the game alone. RONDO_PICTURES=FOLDER keeps those that have a name. */
    async screenshot(name) {
        const png = await this.page.screenshot({ style: 'body > :not(canvas) { visibility: hidden }' });
        return this.decode(png, name);
    }

    /** Gives `{width, height, data}`, with four bytes a pixel. */
    async decode(png, name) {
        const folder = process.env.RONDO_PICTURES;
        if (folder && name) {
            mkdirSync(folder, { recursive: true });
            writeFileSync(join(folder, `${name}.png`), png);
        }
        const { width, height, data } = await this.page.evaluate(async (bytes) => {
            const image = await createImageBitmap(new Blob([bytes])), { width, height } = image;
            const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
            context.drawImage(image, 0, 0);
            return { width, height, data: context.getImageData(0, 0, width, height).data };
        }, new Uint8Array(png));
        return { width, height, data };
    }

    /** The red, green and blue of the middle of the game. */
    async middleColor() {
        const { width, height, data } = await this.screenshot();
        const at = 4 * (Math.floor(height / 2) * width + Math.floor(width / 2));
        return [...data.subarray(at, at + 3)];
    }
}
