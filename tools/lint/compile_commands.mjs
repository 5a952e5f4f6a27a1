// Reads how g++ builds each file, and turns that into what clang needs to parse it.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { root } from './support.mjs';

const TARGET = 'x86_64-conda-linux-gnu';

/**
 * Splits a shell command into words. CMake quotes with double quotes and backslashes only.
 * @param {string} command
 */
function splitWords(command) {
    const words = command.match(/(?:\\.|"(?:\\.|[^"\\])*"|[^\s"\\])+/g) ?? [];
    return words.map((word) => word.replace(/\\(.)|"/g, '$1'));
}

/**
 * Keeps the flags that change what the code means. Warnings and code generation are g++'s business.
 * @param {string[]} words
 */
function parsingFlags(words) {
    const takesValue = /^-(isystem|include)$/;
    const standsAlone = /^-([DUI]|std=|m(arch|avx|sse|fma|bmi)|fno-(rtti|exceptions)$)/;
    return words.filter((word, i) => standsAlone.test(word) || takesValue.test(word) || takesValue.test(words[i - 1]));
}

/** @param {string} prefix The toolchain's environment. */
function toolchainFlags(prefix) {
    const versions = join(prefix, 'lib/gcc', TARGET);
    const gcc = join(versions, readdirSync(versions)[0]);
    const system = [`--sysroot=${prefix}/${TARGET}/sysroot`, '-idirafter', `${prefix}/include`];
    return [`--target=${TARGET}`, `--gcc-install-dir=${gcc}`, ...system];
}

/**
 * The flags for clang of each file in the build, by the file's path in the repository.
 * @param {string} build
 * @param {string} prefix The toolchain's environment.
 */
export function readFlags(build, prefix) {
    /** @type {{ file: string, command: string }[]} */
    const commands = JSON.parse(readFileSync(join(build, 'compile_commands.json'), 'utf8'));
    const toolchain = toolchainFlags(prefix);
    return new Map(commands.filter(({ file }) => existsSync(file)).map(({ file, command }) => [
        relative(root, realpathSync(file)),
        [...toolchain, ...parsingFlags(splitWords(command))],
    ]));
}

/**
 * A file and the repository's headers that it includes, directly or not. Conditions are ignored, which can only
 * add to the list.
 * @param {string} file
 * @param {string[]} flags
 */
export function withIncludes(file, flags) {
    const searched = flags.filter((flag) => flag.startsWith('-I')).map((flag) => flag.slice(2));
    const found = new Set([join(root, file)]);
    for (const path of found) {
        for (const [, bracket, name] of readFileSync(path, 'utf8').matchAll(/^\s*#\s*include\s*(["<])([^">]+)/gm)) {
            const header = (bracket === '"' ? [dirname(path), ...searched] : searched)
                .map((folder) => resolve(folder, name))
                .find((candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile());
            if (header && realpathSync(header).startsWith(`${root}/`)) found.add(realpathSync(header));
        }
    }
    return [...found];
}
