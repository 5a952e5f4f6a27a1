// Finds the winning route of examples/swarm again. Usage: node tools/swarm/route.mjs RONDO
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const LONGEST = 12000;
const game = join(import.meta.dirname, '../../examples/swarm'), copy = mkdtempSync(join(tmpdir(), 'rondo-swarm-'));
cpSync(game, copy, { recursive: true });
cpSync(join(import.meta.dirname, 'bot.mjs'), join(copy, 'pilot.mjs'));
writeFileSync(join(copy, 'start.json'), '[{"justPressed": ["start"]}]');
const log = execFileSync(process.argv[2], ['simulate', copy, '--ticks', `${LONGEST}`, '--inputs', join(copy, 'start.json')],
    { encoding: 'utf8' }).split('\n');
rmSync(copy, { recursive: true });

const end = log.findIndex((line) => !line.startsWith('bot '));
console.log(log[end] || 'The game did not end');

/** @type {Map<number, object>} */
const changes = new Map();
/** @type {object[]} */
const players = [{}, {}];
for (const line of log.slice(0, end)) {
    const [, frame, index, orders] = line.split(' ');
    const [moveX, moveY, dash, nova] = JSON.parse(orders);
    const justPressed = [frame === '0' && index === '0' && 'start', dash && 'jump', nova && 'fire'].filter(Boolean);
    players[Number(index)] = { axes: { moveX, moveY }, ...justPressed.length > 0 && { justPressed } };
    changes.set(Number(frame), { ...players[0], others: [players[1]] });
}
const starts = [...changes.keys()];
const frames = starts.map((start, at) => JSON.stringify({ ...changes.get(start), ticks: (starts[at + 1] ?? start + 30) - start }));
writeFileSync(join(game, 'tests/win.inputs.json'), `[\n${frames.join(',\n')}\n]\n`);
console.log(`The last change is at tick ${starts.at(-1)}`);
