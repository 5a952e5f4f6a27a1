// Runs the WebAssembly build's `simulate` and `replay` under Node, for tests and benchmarks.
// Usage: node web/node.mjs simulate GAME [FLAGS] | replay FILE [FLAGS]
import { join } from 'node:path';

const { default: start } = await import(join(import.meta.dirname, '../build/web/bin/rondo-node.mjs'));
await start({ arguments: process.argv.slice(2) });
