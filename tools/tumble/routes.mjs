// Records the input of Tumble's routes again, as is needed after a change to its course, its rules or the physics.
// Usage: ./dev exec node tools/tumble/routes.mjs [RONDO]
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..'), game = join(root, 'examples/tumble');
const rondo = process.argv[2] ?? join(root, 'build/release/bin/rondo');
const kMostTicks = { win: 8500, lose: 2600 };

/** The lines that a copy of the game logs as the bot plays it. @param {string} route @param {number} ticks */
function play(route, ticks) {
    const copy = mkdtempSync(join(tmpdir(), 'rondo-tumble-'));
    try {
        cpSync(game, copy, { recursive: true });
        const file = join(copy, 'game.json'), bot = JSON.stringify({ file: 'tests/bot.mjs', name: route });
        writeFileSync(file, readFileSync(file, 'utf8').replace('{ "file": "menu.mjs" }', `$&, ${bot}`));
        const run = spawnSync(rondo, ['simulate', copy, '--ticks', String(ticks)], { encoding: 'utf8' });
        if (run.status !== 0) throw run.error ?? new Error(run.stderr);
        return run.stdout.split('\n');
    } finally {
        rmSync(copy, { recursive: true });
    }
}

for (const [route, most] of Object.entries(kMostTicks)) {
    /** @type {{ frame: string, ticks: number }[]} */
    const runs = [];
    const lines = play(route, most);
    let tick = 0;
    for (const line of lines.filter(Boolean)) {
        if (!line.startsWith('{')) {
            console.log(`${route}, tick ${tick}: ${line}`);
            continue;
        }
        const last = runs.at(-1);
        if (last?.frame === line && !line.includes('justPressed')) last.ticks++;
        else runs.push({ frame: line, ticks: 1 });
        tick++;
    }
    const frames = runs.map(({ frame, ticks }) => `  ${JSON.stringify({ ...JSON.parse(frame), ticks })}`);
    writeFileSync(join(game, `tests/${route}.inputs.json`), `[\n${frames.join(',\n')}\n]\n`);
    if (!lines.includes('done')) {
        console.error(`${route}: the bot did not finish. To see why, give its input to rondo capture --inputs`);
        process.exitCode = 1;
    }
}
