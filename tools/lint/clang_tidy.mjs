// Runs clang-tidy on each C++ file that has changed since it last passed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { readFlags, withIncludes } from './compile_commands.mjs';
import { determinismOptions } from './determinism.mjs';
import { inParallel, listFiles, root, run } from './support.mjs';

/** @import { Check } from './support.mjs' */

/**
 * Names a pass by all that could change its verdict. No absolute path is part of it, so checkouts share passes.
 * @param {string[]} args
 * @param {string[]} inputs
 * @param {[path: string, name: string][]} places
 */
function digest(args, inputs, places) {
    const portable = args.map((arg) => places.reduce((text, [path, name]) => text.replaceAll(path, name), arg));
    const contents = inputs.map((path) => [relative(root, path), readFileSync(path, 'utf8')]);
    return createHash('sha256').update(JSON.stringify([portable, contents])).digest('hex');
}

/** @type {Check} */
export async function clangTidy({ build, files }) {
    const { RONDO_ENV: prefix = '', RONDO_CACHE: cache = '' } = process.env;
    const stamps = join(cache, 'clang-tidy');
    mkdirSync(stamps, { recursive: true });

    // The environment's folder is named after its list of versions.
    /** @type {[string, string][]} */
    const places = [[prefix, basename(prefix)], [build, 'BUILD'], [join(build, '../..'), 'ROOT'], [root, 'ROOT']];
    const configs = (await listFiles([])).filter((file) => basename(file) === '.clang-tidy');
    const flagsOf = readFlags(build, prefix);

    const passes = files.flatMap((file) => {
        const flags = flagsOf.get(file);
        if (!flags) return [];
        const args = ['--quiet', ...determinismOptions(file), file, '--', ...flags];
        const stamp = () => {
            const inputs = [...configs.map((config) => join(root, config)), ...withIncludes(file, flags)];
            return join(stamps, digest(args, inputs, places));
        };
        return [{ args, stamp, size: statSync(join(root, file)).size }];
    });
    // Largest first, so that no core is left with a long file at the end.
    const due = passes.filter(({ stamp }) => !existsSync(stamp())).sort((a, b) => b.size - a.size);
    if (due.length > 0) console.log(`lint: clang-tidy on ${due.length} of ${passes.length} files`);

    let passed = true;
    const printed = new Set();
    await inParallel(due, async ({ args, stamp }) => {
        const before = stamp();
        const { ok, output } = await run('clang-tidy', args);
        if (ok) {
            if (stamp() === before) writeFileSync(before, ''); // unless it was edited meanwhile
            return;
        }
        passed = false;
        // A header's findings come again from every file that includes it.
        for (const finding of splitFindings(output)) {
            if (!printed.has(finding)) process.stdout.write(finding);
            printed.add(finding);
        }
    });
    return passed;
}

/**
 * Splits clang-tidy's output into findings, each naming its file as it is in the repository, and not by a link in
 * the build folder.
 * @param {string} output
 */
function splitFindings(output) {
    return output
        .replace(/^\d+ (warning|error)s? .*generated\.\n/gm, '')
        .replace(/^\/[^:\n]+(?=:\d+:\d+:)/gm, (path) => existsSync(path) ? realpathSync(path) : path)
        .replaceAll(`${root}/`, '')
        .split(/^(?=[^:\n]+:\d+:\d+: error:)/m);
}
