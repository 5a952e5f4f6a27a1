// Runs the WebAssembly build under Node, for tests and benchmarks.
// Usage: node web/node.mjs simulate GAME [FLAGS] | replay FILE [FLAGS] | engine_tests [FLAGS] | rondo_bench ARGUMENTS
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { loadPhysics } from '../src/physics/web/physics.js';

const words = process.argv.slice(2);
const program = ['simulate', 'replay'].includes(words[0]) ? 'rondo-node' : words.shift();
const { default: start } = await import(join(import.meta.dirname, `../build/web/bin/${program}.mjs`));
const physics = await loadPhysics(readFileSync(join(import.meta.dirname, '../build/web/bin/physics.wasm')));
await start({ arguments: words, physics });
