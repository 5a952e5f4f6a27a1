// Runs the WebAssembly build under Node, for tests and benchmarks.
// Usage: node web/node.mjs simulate GAME [FLAGS] | replay FILE [FLAGS] | engine_tests [FLAGS] | rondo_bench ARGUMENTS
import { join } from 'node:path';

const words = process.argv.slice(2);
const program = ['simulate', 'replay'].includes(words[0]) ? 'rondo-node' : words.shift();
const { default: start } = await import(join(import.meta.dirname, `../build/web/bin/${program}.mjs`));
await start({ arguments: words });
