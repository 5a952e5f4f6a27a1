// Writes SEED.mjs into a folder for each seed in seeds.txt. One process does all, as starting node is the slow part.
// Usage: node write_cases.mjs FOLDER
import { readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';

const folder = process.argv[2];
for (const seed of readFileSync(`${import.meta.dirname}/seeds.txt`, 'utf8').match(/\d+/g)) {
    process.argv[2] = seed;
    process.stdout.write = (source) => writeFileSync(`${folder}/${seed}.mjs`, source);
    await import(`./fuzz.mjs?${seed}`);
}
