// Rewrites digests.txt: for each seed, a hash of what PlayCanvas prints.
// Usage: npm install --no-package-lock && node update_digests.mjs
// To see how a seed differs: node fuzz.mjs SEED > case.mjs, then compare `node oracle.mjs case.mjs` with
// `rondo simulate case.mjs --ticks 8 --keep-going`.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';

const here = import.meta.dirname;
const node = (args, input) => execFileSync(process.execPath, args, { cwd: here, input });
const fnv1a = (bytes) => bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);

const seeds = readFileSync(`${here}/seeds.txt`, 'utf8').match(/\d+/g);
const lines = seeds.map((seed) => `${seed} ${fnv1a(node(['oracle.mjs'], node(['fuzz.mjs', seed])))}\n`);
writeFileSync(`${here}/digests.txt`, lines.join(''));
