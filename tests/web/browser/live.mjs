// Editing a game that `rondo run --web` serves. Each test goes on from where the last left the game.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { test } from 'node:test';
import { command, environment, noBrowser, writeFiles } from '../support/programs.mjs';
import { Tab } from '../support/tab.mjs';
import { classOf, gameFileOf, pictureOf, red, writeTileGame } from '../support/tile_game.mjs';

/** Only the same instance, in the same world, can know how many keys were pressed before an edit. */
const counter = (statement) => `/** @attribute */ word = 'none'; presses = 0;
    initialize() { this.app.keyboard.on('keydown', this.count, this); } count() { this.presses++; }
    update() { ${statement}; }`;
const saying = (version) => counter(`console.log('${version}', this.word, this.presses)`);

const triangleOf = (size) => `v 0 0 0\nv ${size} 0 0\nv 0 ${size} 0\nf 1 2 3\n`;
const save = (files) => writeFiles('live', files);

async function serve(t, game) {
    const server = spawn(command, ['run', game, '--web', '--port', '0'], { env: environment });
    t.after(() => server.kill());
    const terminal = { stdout: '', stderr: '' };
    const url = await new Promise((resolve, reject) => {
        server.on('close', () => reject(new Error(terminal.stderr)));
        server.stdout.on('data', (text) => terminal.stdout += text);
        server.stderr.on('data', (text) => {
            const address = /(http:\S+) /.exec(terminal.stderr += text);
            if (address) resolve(address[1]);
        });
    });
    return { server, terminal, url };
}

test('rondo run --web', { skip: noBrowser }, async (t) => {
    const { server, terminal, url } = await serve(t, writeTileGame('live', saying('first')));
    const tab = await Tab.open(t);
    const untilShown = (color) => tab.until(async () => isDeepStrictEqual(await tab.middleColor(), color));
    const untilTold = (words) => tab.until(async () => words.test(await tab.text()) && words.test(terminal.stderr));
    const untilCalm = () => tab.until(() => tab.page.isHidden('[role=alert]'));
    await tab.play(url);
    await tab.page.keyboard.press('KeyQ');
    await tab.untilLogged('first none 1');

    await t.test('reloads a script, and keeps the world', async () => {
        save({ 'main.mjs': classOf(saying('second')) });
        await tab.untilLogged('second none 1');
        await tab.until(() => /reloaded main\.mjs at tick/.test(terminal.stderr));
        await tab.until(() => terminal.stdout.includes('second none 1\n'));
    });

    await t.test('reloads a value of the game file', async () => {
        save({ 'game.json': gameFileOf({ attributes: { word: 'edited' } }) });
        await tab.untilLogged('second edited 1');
    });

    await t.test('bakes a picture again', async () => {
        await untilShown(red);
        for (const color of [[0, 255, 0], [0, 0, 255]]) {
            save({ 'tile.tga': pictureOf(color) });
            await untilShown(color);
        }
        await tab.assertNoTrouble();
    });

    await t.test('tells of a broken picture, and keeps the old one', async () => {
        save({ 'tile.tga': 'not a picture' });
        await untilTold(/tile\.tga: error: .*the old one stays/);
        assert.deepEqual(await tab.middleColor(), [0, 0, 255]);
        save({ 'tile.tga': pictureOf([0, 0, 255]) });
        await untilCalm();
    });

    await t.test('tells of a refused edit and of a throw, and goes on once they are mended', async () => {
        save({ 'main.mjs': classOf(counter('1 +')) });
        await untilTold(/main\.mjs:5:\d+: error: /);
        save({ 'main.mjs': classOf(counter('throw new Error("ouch")')) });
        await untilTold(/ouch/);
        save({ 'parts/word.mjs': 'export const word = "third";' });
        const mended = classOf(counter('console.log(word, this.presses)'));
        save({ 'main.mjs': `import { word } from './parts/word.mjs';\n${mended}` });
        await tab.untilLogged('third 1');
        await untilCalm();
    });

    await t.test('offers a restart for an edit that needs one', async () => {
        const entities = [{ id: 'cover', sprite: { tint: '#ffffff', width: 3, height: 3, layer: 1 } }];
        entities.push({ id: 'shard', model: { assetId: 'shard.obj' } });
        save({ 'shard.obj': triangleOf(1), 'game.json': gameFileOf({ entities }) });
        await untilTold(/reload\.needs-restart/);
        await tab.page.click('button:text("Restart")');
        await tab.untilLogged('third 0');
        await untilShown([255, 255, 255]);
    });

    await t.test('starts again by itself for a model of another shape', async () => {
        const untilLatest = (line) => tab.until(({ logs }) => logs.at(-1) === line);
        await tab.page.keyboard.press('KeyQ');
        await untilLatest('third 1');
        save({ 'shard.obj': triangleOf(2) });
        await untilLatest('third 0');
        await tab.until(() => /shard\.obj.* so the game starts again/.test(terminal.stderr));
    });

    await t.test('ends cleanly with the page still open', async () => {
        server.kill('SIGINT');
        assert.deepEqual(await once(server, 'exit'), [0, null]);
    });
});
