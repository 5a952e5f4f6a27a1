// Records the winning route of examples/swarm again, as is needed after any change to its rules.
// Usage: node tools/swarm/route.mjs [--rondo PROGRAM] [--alone] [--out FILE]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const root = join(import.meta.dirname, '../..'), game = join(root, 'examples/swarm');
const MOST_TICKS = 20000, BEGIN = { justPressed: ['start'] };
const { values: flags } = parseArgs({ options: {
    rondo: { type: 'string', default: join(root, 'build/release/bin/rondo') },
    alone: { type: 'boolean', default: false },
    out: { type: 'string', default: join(game, 'tests/win.inputs.json') },
} });

/** The lines that a copy of the game logs as the bot plays it. */
function play() {
    const copy = mkdtempSync(join(tmpdir(), 'rondo-swarm-')), inputs = join(copy, 'begin.json');
    try {
        cpSync(game, copy, { recursive: true });
        writeFileSync(join(copy, 'pilot.mjs'), `import { bot } from './tests/bot.mjs';
            export const pilot = (ship) => bot(ship, ${flags.alone ? 1 : 2});`);
        writeFileSync(inputs, JSON.stringify([BEGIN]));
        return execFileSync(flags.rondo, ['simulate', copy, '--ticks', `${MOST_TICKS}`, '--inputs', inputs],
            { encoding: 'utf8', maxBuffer: Infinity }).trim().split('\n');
    } finally {
        rmSync(copy, { recursive: true });
    }
}

/** Each tick's frame for each player. @type {object[][]} */
const ticks = [[BEGIN, {}]];
let hasWon = false;
for (const line of play()) {
    if (!line.startsWith('[')) {
        console.log(`Tick ${ticks.length}: ${line}`);
        hasWon = line.startsWith('The swarm is gone');
        if (hasWon) break;
        continue;
    }
    const [tick, player, moveX, moveY, dash, nova] = JSON.parse(line);
    const justPressed = [...dash ? ['jump'] : [], ...nova ? ['fire'] : []];
    const axes = { moveX: moveX || undefined, moveY: moveY || undefined };
    (ticks[tick] ??= [])[player] = { axes, justPressed: dash || nova ? justPressed : undefined };
}

/** @type {{ held: string, frame: object, ticks: number }[]} */
const runs = [];
for (const [first, ...others] of ticks) {
    const frame = flags.alone ? first : { ...first, others }, last = runs.at(-1);
    const held = JSON.stringify(frame, (key, value) => (key === 'justPressed' ? undefined : value));
    if (last?.held === JSON.stringify(frame)) last.ticks++;
    else runs.push({ held, frame, ticks: 1 });
}
writeFileSync(flags.out, `[\n${runs.map(({ frame, ticks }) => JSON.stringify({ ...frame, ticks })).join(',\n')}\n]\n`);
if (!hasWon) {
    console.error('The bot did not win. To see why, give its input to rondo capture --inputs');
    process.exitCode = 1;
}
