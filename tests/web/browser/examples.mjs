// Every example, exported, against the desktop's build.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { describe, test } from 'node:test';
import { noBrowser, rondo, rondoJson, root, scratch } from '../support/programs.mjs';
import { publish } from '../support/site.mjs';
import { Tab, viewport } from '../support/tab.mjs';

/** RONDO_REPLAY_TICKS lengthens the replays of the examples that have no winning route. */
const replayTicks = Number(process.env.RONDO_REPLAY_TICKS ?? 600);
const withPhysics = ['isles', 'physics', 'playground', 'tumble'];
/** No example names it, so it is in a replay only if the game got it. */
const telltaleKey = 'Numpad5';

const firstIn = (folder, paths) => paths.map((path) => join(folder, path)).find(existsSync);

const examples = readdirSync(join(root, 'examples')).map((name) => {
    const folder = join(root, 'examples', name);
    const route = firstIn(folder, ['win.inputs.json', 'tests/win.inputs.json']);
    return { name, folder, route, game: firstIn(folder, ['game.json', 'main.mjs']) };
}).filter(({ game }) => game);

/** The mean difference of two pictures, in levels of 255. */
function distance(one, other) {
    let sum = 0;
    for (let at = 0; at < one.length; at++) sum += at % 4 === 3 ? 0 : Math.abs(one[at] - other[at]);
    return sum / (0.75 * one.length);
}

/** What a picture would be with nothing in it. */
function blankLike(pixels) {
    const sums = [0, 0, 0, 0];
    pixels.forEach((level, at) => sums[at % 4] += level);
    return pixels.map((_, at) => 4 * sums[at % 4] / pixels.length);
}

describe('an exported example', { skip: noBrowser }, () => {
    for (const { name, folder, route, game } of examples) {
        test(`${name} takes keys, and draws what the desktop does with them`, async (t) => {
            const tab = await Tab.open(t);
            await tab.play((await publish(game, name)).url);
            await tab.page.keyboard.press('Enter'); // past a title screen
            await tab.draw(2);
            for (const key of ['KeyD', 'ArrowRight', 'Space', telltaleKey]) await tab.page.keyboard.down(key);
            await tab.draw(3);
            await tab.quit();
            const shown = await tab.screenshot(`${name}-web`);
            await tab.assertNoTrouble();
            assert.equal(tab.requests.some((url) => url.endsWith('/physics.wasm')), withPhysics.includes(name));

            const replay = join(scratch, `${name}.replay`), picture = join(scratch, `${name}.png`);
            writeFileSync(replay, await tab.page.evaluate(() => globalThis.rondo.replay()));
            assert.ok(readFileSync(replay).includes(telltaleKey), 'the game got no keys');
            assert.ok((await rondoJson('replay', replay, '--assets', folder)).verified);

            const size = ['--width', viewport.width, '--height', viewport.height];
            await rondo('capture', game, '--inputs', replay, '--quality', 'low', ...size, '--out', picture);
            const { data: expected } = await tab.decode(readFileSync(picture), `${name}-desktop`);
            const error = distance(shown.data, expected), detail = distance(blankLike(expected), expected);
            t.diagnostic(`${error.toFixed(2)} levels from the desktop's picture; a blank one is ${detail.toFixed(2)}`);
            assert.ok(error < detail / 8, 'the pictures differ; RONDO_PICTURES=FOLDER keeps them');
        });

        test(`${name} gives the fingerprints of the desktop's replay`, async (t) => {
            const site = await publish(game, name);
            const flags = route ? ['--inputs', route] : ['--random-input', '--ticks', replayTicks];
            const native = await rondoJson('simulate', game, ...flags, '--record', join(site.folder, 'native.replay'));

            const tab = await Tab.open(t);
            await tab.page.goto(`${site.url}?replay=native.replay&verify`);
            const { verdict: { verified, ticks, fingerprint } } = await tab.reach('ended');
            assert.deepEqual([verified, ticks, fingerprint], [true, native.ticks, native.fingerprint]);
            assert.match(await tab.text(), /Verified/);
            await tab.assertNoTrouble();
        });
    }
});
