// Checks formatting, lint and types. `./dev lint` runs it, with the toolchain on the PATH.
// Usage: node tools/lint.mjs BUILD_DIR [--fix] [PATH...]
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { clangTidy } from './lint/clang_tidy.mjs';
import { declarations } from './lint/declarations.mjs';
import { eslint, tsc } from './lint/javascript.mjs';
import { checkWith, listFiles } from './lint/support.mjs';

/** @import { Check } from './lint/support.mjs' */

/** @type {Check} */
function clangFormat({ files, fix }) {
    const flags = fix ? ['-i'] : ['--dry-run', '--Werror'];
    return checkWith('clang-format', flags, files.filter((file) => /\.[ch](pp)?$/.test(file)));
}

/** @type {Check} */
function shellcheck({ files }) {
    return checkWith('shellcheck', ['--format=gcc'], files.filter((file) => /^dev$|^\.ci\/run$|\.sh$/.test(file)));
}

/**
 * @param {string} message
 * @returns {never}
 */
function refuse(message) {
    console.error(`lint: ${message}\nusage: ./dev lint [--fix] [PATH...]`);
    process.exit(2);
}

const [build, ...rest] = process.argv.slice(2);
if (!build || !process.env.RONDO_ENV || !process.env.RONDO_CACHE) refuse('run this through ./dev');
const paths = rest.filter((argument) => argument !== '--fix');
for (const path of paths) {
    if (!existsSync(path)) refuse(path.startsWith('-') ? `unknown flag ${path}` : `${path} does not exist`);
}

const job = { build: resolve(build), files: await listFiles(paths), fix: rest.includes('--fix') };
// Quickest first, so that most mistakes show at once.
const checks = { 'clang-format': clangFormat, shellcheck, eslint, declarations, tsc, 'clang-tidy': clangTidy };
const failed = [];
for (const [name, check] of Object.entries(checks)) {
    if (!await check(job)) failed.push(name);
}
const verdict = failed.length > 0 ? `FAILED ${failed.join(', ')}` : 'clean';
console.log(`lint: ${verdict} (${job.files.length} files, ${Math.round(process.uptime())} s)`);
process.exitCode = failed.length > 0 ? 1 : 0;
