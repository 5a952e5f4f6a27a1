// What the checks share: finding the repository's files, and running tools on them.
import { spawn } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';

/**
 * @typedef {object} Job
 * @property {string} build The configured build folder.
 * @property {string[]} files What to check, relative to the repository.
 * @property {boolean} fix Whether to mend what can be mended safely.
 */

/** @typedef {(job: Job) => Promise<boolean>} Check Prints what is wrong, and says whether all was well. */

export const root = resolve(import.meta.dirname, '../..');

/** The path of a tool from package.json. @param {string} name */
export const installed = (name) => join(root, 'node_modules/.bin', name);

/**
 * Runs a tool in the repository, and gathers both of its output streams.
 * @param {string} tool
 * @param {string[]} args
 * @returns {Promise<{ ok: boolean, output: string }>}
 */
export function run(tool, args) {
    return new Promise((done) => {
        const child = spawn(tool, args, { cwd: root, stdio: ['ignore', 'pipe', 'pipe'] });
        let output = '';
        for (const stream of [child.stdout, child.stderr]) {
            stream.setEncoding('utf8').on('data', (text) => output += text);
        }
        child.on('error', (error) => done({ ok: false, output: `cannot run ${tool}: ${error.message}\n` }));
        child.on('close', (status, signal) => {
            done({ ok: status === 0, output: signal ? `${output}${tool} was ended by ${signal}\n` : output });
        });
    });
}

/**
 * Runs a tool once over `files`, if there are any, and prints its complaints.
 * @param {string} tool
 * @param {string[]} flags
 * @param {string[]} files
 */
export async function checkWith(tool, flags, files) {
    if (files.length === 0) return true;
    const { ok, output } = await run(tool, [...flags, ...files]);
    if (!ok) process.stdout.write(output);
    return ok;
}

/**
 * The files that git tracks or does not ignore: those under `paths`, or all if there are no paths.
 * @param {string[]} paths
 */
export async function listFiles(paths) {
    const { ok, output } = await run('git', [
        '--literal-pathspecs', 'ls-files', '-z', '--cached', '--others', '--exclude-standard', '--deduplicate', '--',
        ...paths.map((path) => realpathSync(path)),
    ]);
    if (!ok) {
        console.error(`lint: cannot list the files: ${output.trim()}`);
        process.exit(2);
    }
    return output.split('\0').filter((file) => file && existsSync(join(root, file)));
}

/**
 * Calls `work` on every item, with one in progress for each core.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Promise<void>} work
 */
export async function inParallel(items, work) {
    const queue = items.values();
    const workers = Math.max(1, Number(process.env.RONDO_JOBS) || availableParallelism());
    await Promise.all(Array.from({ length: workers }, async () => {
        for (const item of queue) await work(item);
    }));
}
