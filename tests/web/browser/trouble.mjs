// What goes wrong is said on the page, as text.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { noBrowser } from '../support/programs.mjs';
import { publish } from '../support/site.mjs';
import { Tab } from '../support/tab.mjs';
import { writeTileGame } from '../support/tile_game.mjs';

const markup = '</title><img src=x onerror="document.body.remove()">';

function publishThrower() {
    const body = `update() { if (this.app.frame > 1) throw new Error('${markup}'); }`;
    return publish(writeTileGame('thrower', body, { name: markup }));
}

describe('the page tells of', { skip: noBrowser }, () => {
    test("a script's error, with no markup taken from the game", async (t) => {
        const tab = await Tab.open(t);
        await tab.play((await publishThrower()).url);
        await tab.until(({ errors }) => errors.length > 0);
        const text = await tab.text();
        assert.match(text, /^main\.mjs:3:\d+: error: /m);
        assert.ok(text.includes(markup), text);
        assert.ok((await tab.page.title()).startsWith(markup));

        await tab.page.evaluate(() => void globalThis.rondo.quit());
        await tab.reach('failed');
        assert.equal(await tab.page.innerText('h1'), markup);
        assert.equal(await tab.page.locator('img').count(), 0);
    });

    const failures = [
        ['manifest.json', (route) => route.fulfill({ body: '<html>' }), /manifest\.json is damaged/],
        ['engine/player.js', (route) => route.fulfill({ status: 404 }), /could not be loaded/],
        ['engine/rondo.wasm', (route) => route.abort(), /engine\/rondo\.wasm could not be downloaded/],
        ['game/tile.tga.baked', (route) => route.fulfill({ status: 503 }), /tile\.tga\.baked could not be .* 503/],
        ['game/main.mjs', (route) => route.fulfill({ body: 'import' }), /main\.mjs could not be .* 6 bytes/],
    ];
    for (const [path, spoil, message] of failures) {
        test(`a failed download of ${path}`, async (t) => {
            const tab = await Tab.open(t);
            await tab.page.route(({ pathname }) => pathname.endsWith(path), spoil);
            await tab.page.goto((await publishThrower()).url);
            await tab.reach('failed');
            assert.match(await tab.text(), message);
        });
    }

    const lacks = {
        'no WebGPU': () => delete Navigator.prototype.gpu,
        'WebGPU with no adapter': () => navigator.gpu.requestAdapter = async () => null,
    };
    for (const [lack, arrange] of Object.entries(lacks)) {
        test(`${lack}, before it downloads the engine`, async (t) => {
            const tab = await Tab.open(t);
            await tab.page.addInitScript(arrange);
            await tab.page.goto((await publishThrower()).url);
            await tab.reach('unsupported');
            assert.match(await tab.text(), /This game needs WebGPU/);
            assert.ok(!tab.requests.some((url) => url.endsWith('.wasm')));
        });
    }
});
