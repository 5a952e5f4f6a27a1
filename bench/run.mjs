// Measures Rondo beside its peers, one after the other in one run. `./dev bench` builds and runs it.
// Usage: node bench/run.mjs BUILD_DIR [SUITE...]
import { cpus } from 'node:os';
import { Harness } from './harness.mjs';
import { behaviors } from './suites/behaviors.mjs';
import { classes } from './suites/classes.mjs';
import { collision2d } from './suites/collision2d.mjs';
import { crowds } from './suites/crowds.mjs';
import { drawing } from './suites/drawing.mjs';
import { history } from './suites/history.mjs';
import { models } from './suites/models.mjs';
import { netplay } from './suites/netplay.mjs';
import { physics } from './suites/physics.mjs';
import { skirmish } from './suites/skirmish.mjs';
import { soak } from './suites/soak.mjs';
import { spawning } from './suites/spawning.mjs';
import { sprites } from './suites/sprites.mjs';
import { systems } from './suites/systems.mjs';
import { threads } from './suites/threads.mjs';
import { web } from './suites/web.mjs';

const suites = new Map(Object.entries({
    systems, skirmish, threads, classes, behaviors, physics, collision2d, spawning, crowds, history, models, drawing,
    sprites, soak, netplay, web,
}));
const [build, ...chosen] = process.argv.slice(2);
if (!build || chosen.some((name) => !suites.has(name))) {
    console.error(`usage: ./dev bench [${[...suites.keys()].join('|')}]...`);
    process.exit(2);
}

console.log(`${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.versions.node}; medians`);
const bench = new Harness(build);
for (const [name, suite] of suites) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    console.log();
    suite(bench);
}

// Timings vary with the machine, so a missed target is reported and is no failure.
const work = bench.mismatches === 0 ? 'Every pair did the same work' : `${bench.mismatches} pairs did different work`;
console.log(`\n${work}; targets missed: ${bench.missed}.`);
process.exitCode = bench.mismatches === 0 ? 0 : 1;
