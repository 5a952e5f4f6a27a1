// The WebAssembly build under Node, held to the desktop's results.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { describe, test } from 'node:test';
import { promisify } from 'node:util';

import { noPlayer, rondo, rondoJson, root, scratch } from './support/programs.mjs';

const skip = noPlayer
    || !existsSync(join(root, 'build/web/bin/engine_tests.mjs')) && 'the programs for Node are missing; run ./dev test-web';

async function inWebAssembly(...words) {
    const options = { cwd: scratch, maxBuffer: 1 << 28, timeout: 300_000 };
    return (await promisify(execFile)(process.execPath, [join(root, 'web/node.mjs'), ...words], options)).stdout;
}

describe('WebAssembly', { skip }, () => {
    test('scripts have the same built-ins', async () => {
        const words = ['simulate', join(import.meta.dirname, 'programs/globals.mjs'), '--ticks', '0'];
        const builtIns = (await rondo(...words)).split('\n');
        assert.ok(builtIns.includes('.Array.prototype.findLast function false true'));
        assert.deepEqual((await inWebAssembly(...words)).split('\n'), builtIns);
    });

    test('every function of Math gives the same bits', async () => {
        const words = ['simulate', join(import.meta.dirname, 'programs/maths.mjs'), '--ticks', '0'];
        const digests = await rondo(...words);
        assert.match(digests, /^atan2 -?\d+$/m);
        assert.equal(await inWebAssembly(...words), digests);
    });

    test("the engine's own tests of maths, the sandbox, script classes and DriftScript pass", async () => {
        const report = await inWebAssembly('engine_tests', '--gtest_brief=1', '--gtest_filter=-*AnotherProcessor*');
        assert.match(report, /PASSED {2}\] \d{3,} tests/);
    });

    for (const name of readdirSync(join(import.meta.dirname, 'games'))) {
        test(`the physics of ${name} plays as it was recorded, and can be rewound`, async () => {
            const game = join(import.meta.dirname, 'games', name), replay = `${name}.replay`;
            const native = await rondoJson('simulate', game, '--ticks', 600, '--random-input', '--record', replay);
            const web = JSON.parse(await inWebAssembly('replay', replay, '--assets', game, '--json'));
            assert.deepEqual([web.verified, web.ticks, web.fingerprint], [true, 600, native.fingerprint]);
            await inWebAssembly('simulate', game, '--inputs', replay, '--ticks', '120', '--verify-rewind');
        });
    }
});
