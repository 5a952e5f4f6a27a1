// Records the input of Firefly's routes again, as is needed after a change to its levels or to how the hero moves.
// Usage: node tools/firefly/routes.mjs [RONDO]
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = join(import.meta.dirname, '../..'), game = join(root, 'examples/firefly');
const rondo = process.argv[2] ?? join(root, 'build/release/bin/rondo');
const kRoutes = {
    win: ['--ticks', '8000'],
    lose: ['--ticks', '2000'],
    gloom: ['--ticks', '2000', '--scene', 'heights'],
};

/** Behaviors can only read the player's input, so the bot's takes its place in those that do. */
const kListen = '$& Object.assign(input, input.events.find(({ event }) => event === "keys")?.payload);';

/** The lines that a copy of the game logs as the bot plays it. @param {string} route @param {string[]} flags */
function play(route, flags) {
    const copy = mkdtempSync(join(tmpdir(), 'rondo-firefly-'));
    /** @type {(file: string, text: string, replacement: string) => void} */
    const adapt = (file, text, replacement) =>
        writeFileSync(join(copy, file), readFileSync(join(game, file), 'utf8').replace(text, replacement));
    try {
        for (const folder of [game, join(import.meta.dirname, 'bot')]) cpSync(folder, copy, { recursive: true });
        const bot = { file: 'bot.mjs', attributes: { route } };
        adapt('game.json', '{ "id": "menus",', `$& "scripts": [${JSON.stringify(bot)}],`);
        for (const file of ['hero/move.js', 'screens/menus.js']) adapt(file, 'onUpdate(input) {', kListen);
        const run = spawnSync(rondo, ['simulate', copy, ...flags], { encoding: 'utf8' });
        if (run.error) throw run.error;
        if (run.status !== 0) console.error(run.stderr);
        return run.stdout.split('\n').filter(Boolean);
    } finally {
        rmSync(copy, { recursive: true });
    }
}

for (const [route, flags] of Object.entries(kRoutes)) {
    const lines = play(route, flags);
    /** The bot first speaks at the end of tick 0. @type {{ pressed: string[], ticks: number }[]} */
    const frames = [{ pressed: [], ticks: 1 }];
    let tick = 1;
    for (const line of lines) {
        if (!line.startsWith('{')) {
            console.log(`${route}, tick ${tick}: ${line}`);
            if (line === 'done') break;
            continue;
        }
        const { pressed, justPressed } = JSON.parse(line), last = frames[frames.length - 1];
        if (String(last.pressed) === String(pressed)) last.ticks++;
        else frames.push({ pressed, ...justPressed.length > 0 && { justPressed }, ticks: 1 });
        tick++;
    }
    const text = frames.map((frame) => `  ${JSON.stringify(frame)}`).join(',\n');
    writeFileSync(join(game, `tests/${route}.inputs.json`), `[\n${text}\n]\n`);
    if (!lines.includes('done')) {
        console.error(`${route}: the bot did not finish. To see why, give its input to rondo capture --inputs`);
        process.exitCode = 1;
    }
}
