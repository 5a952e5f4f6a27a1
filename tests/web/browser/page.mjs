// What the page does for any game.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { noBrowser, rondoJson, scratch, writeFiles } from '../support/programs.mjs';
import { publish } from '../support/site.mjs';
import { Tab, viewport } from '../support/tab.mjs';
import { classOf, red, writeTileGame } from '../support/tile_game.mjs';

const tellsOfEvents = `initialize() {
    const { graphicsDevice: device, keyboard, mouse, saves } = this.app;
    device.on('resizecanvas', () => console.log('size', device.width, device.height));
    keyboard.on('keydown', ({ event }) => console.log('key', event.code));
    mouse.on('mousedown', ({ x, y }) => console.log('click', x, y));
    saves.on('load', ({ data }) => {
        const visits = (data?.visits ?? 0) + 1;
        saves.save('guest', { visits });
        console.log('visit', visits);
    });
    saves.load('guest');
}`;

const publishTeller = (name) => publish(writeTileGame(name, tellsOfEvents, { name }));

/** Runs in the page. */
function countSaves(name) {
    return new Promise((resolve) => indexedDB.open(`rondo:${name}`).onsuccess = ({ target: { result: database } }) => {
        database.transaction('files').objectStore('files').count().onsuccess = ({ target }) => resolve(target.result);
    });
}

describe('the page', { skip: noBrowser }, () => {
    // The target of 1.5 MB is not met, as `./dev bench web` reports. This keeps the figure from growing unseen.
    test('downloads no solver, and under 2 MB of engine gzipped, for a game without physics', async (t) => {
        const site = await publishTeller('teller'), tab = await Tab.open(t);
        await tab.play(site.url);
        const paths = tab.requests.map((url) => url.slice(site.url.length) || 'index.html');
        assert.ok(paths.includes('engine/rondo.wasm') && !paths.includes('engine/physics.wasm'), paths.join());
        const size = paths.filter((path) => !path.startsWith('game/'))
            .reduce((sum, path) => sum + gzipSync(readFileSync(join(site.folder, path))).length, 0);
        t.diagnostic(`the engine's download is ${size} bytes`);
        assert.ok(size < 2_000_000, `it is ${size} bytes`);
    });

    test('downloads physics late for a game that turns out to need it', async (t) => {
        const game = writeFiles('late', { 'main.mjs': classOf(`initialize() {
            for (const name of ['colli' + 'sion', 'rigid' + 'body']) this.entity.addComponent(name);
        }
        postUpdate() { console.log('stepped'); }`) });
        const site = await publish(join(game, 'main.mjs'), 'late'), tab = await Tab.open(t);
        assert.equal(JSON.parse(readFileSync(join(site.folder, 'manifest.json'))).physics, false);
        await tab.play(site.url);
        await tab.untilLogged('stepped');
        assert.ok(tab.requests.some((url) => basename(url) === 'physics.wasm'));
        await tab.assertNoTrouble();
    });

    test('gives a replay that the desktop opens', async (t) => {
        const tab = await Tab.open(t), file = join(scratch, 'downloaded.replay');
        await tab.play((await publishTeller('teller')).url);
        await tab.page.keyboard.press('KeyQ');
        await tab.untilLogged('key KeyQ');
        await tab.quit();
        const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.page.click('text=Save replay')]);
        assert.equal(download.suggestedFilename(), 'teller.replay');
        await download.saveAs(file);
        const { verified, truncated, logs } = await rondoJson('replay', file);
        assert.deepEqual([verified, truncated, logs], [true, false, (await tab.status()).logs]);
    });

    test('keeps saves over a reload, and apart from those of another game', async (t) => {
        const tab = await Tab.open(t);
        await tab.play((await publishTeller('teller')).url);
        await tab.untilLogged('visit 1');
        await tab.until(() => tab.page.evaluate(countSaves, 'teller'));
        await tab.page.reload();
        await tab.untilLogged('visit 2');
        await tab.play((await publishTeller('neighbour')).url);
        await tab.untilLogged('visit 1');
        await tab.assertNoTrouble();
    });

    test("follows the window's size and pixel ratio", async (t) => {
        const tab = await Tab.open(t, { deviceScaleFactor: 2 });
        await tab.play((await publishTeller('teller')).url);
        for (const { width, height } of [viewport, { width: 60, height: 90 }]) {
            await tab.page.setViewportSize({ width, height });
            await tab.untilLogged(`size ${2 * width} ${2 * height}`);
            await tab.draw(1);
            const canvas = await tab.page.$eval('canvas', (element) => [element.width, element.height]);
            assert.deepEqual(canvas, [2 * width, 2 * height]);
            assert.deepEqual(await tab.middleColor(), red);
        }
        await tab.page.mouse.click(10, 20);
        await tab.untilLogged('click 20 40');
        await tab.assertNoTrouble();
    });
});
