// Joins Rondo's solver (src/physics/web/solver/) and the WebAssembly of the npm package `jolt-physics` in one module.
// Usage: node link_physics.mjs SOLVER.wasm OUT.wasm
//
// Of the package's builds, only the one for threads uses SIMD, and only with SIMD does Jolt compute -x as 0 - x, as it
// does on the desktop. The others give -0 there, which can change a contact. So that one is used, on one thread and
// in a memory that is not shared, which a page can have without special headers.
import { Buffer } from 'node:buffer';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE = join(import.meta.dirname, 'node_modules/jolt-physics');
const BUILD = join(PACKAGE, 'dist/jolt-physics.multithread.wasm');

// The package's names are minified. Its JavaScript gives the bindings' own, and the others were read from what that
// does with them. They, and the layouts in the solver's library.cpp, hold for this version.
const VERSION = '1.0.0';
const RUNTIME_EXPORTS = { runConstructors: 'A', initThreadLocals: 'zDa', initThread: 'BDa' };
/** @type {Record<string, string>} What the solver's runtime.cpp provides. */
const PROVIDED_IMPORTS = {
    a: 'memory',
    c: 'now',
    f: 'write',
    i: 'awaitMail',
    j: 'initMainThread',
    o: 'countCores',
    q: 'readEnvironment',
    r: 'measureEnvironment',
    u: 'growHeap',
};

const SECTION = { imports: 2, table: 4, exports: 7 };
const KIND = { function: 0, table: 1 };
const FUNCTION_REFERENCE = 0x70;
const NO_LIMITS = [0, 0];
const FEATURES = [
    'simd', 'threads', 'bulk-memory', 'sign-ext', 'nontrapping-float-to-int', 'reference-types',
    'multimemory', // only until the two halves' memories are found to be one
];

/** Reads WebAssembly's binary format. */
class Reader {
    at = 0;

    /** @param {Buffer} bytes */
    constructor(bytes) {
        this.bytes = bytes;
    }

    number() {
        let value = 0;
        for (let scale = 1; ; scale *= 128) {
            const byte = this.bytes[this.at++];
            value += (byte & 127) * scale;
            if (byte < 128) return value;
        }
    }

    block() {
        const size = this.number();
        this.at += size;
        return this.bytes.subarray(this.at - size, this.at);
    }

    /**
     * @template T
     * @param {() => T} item
     */
    list(item) {
        return Array.from({ length: this.number() }, item);
    }
}

/**
 * Writes numbers, and blocks and names with their sizes before them.
 * @param {(number | string | Buffer)[]} items
 * @returns {Buffer}
 */
function encode(items) {
    const parts = items.map((item) => {
        if (typeof item !== 'number') return Buffer.concat([encode([Buffer.byteLength(item)]), Buffer.from(item)]);
        return item < 128 ? Buffer.of(item) : Buffer.concat([Buffer.of((item & 127) | 128), encode([item >> 7])]);
    });
    return Buffer.concat(parts);
}

/** @param {(number | string)[][]} entries */
function encodeList(entries) {
    return encode([entries.length, ...entries.flat()]);
}

/**
 * @param {Buffer} module
 * @param {Record<number, (section: Reader) => Buffer>} changes By section.
 */
function rewrite(module, changes) {
    const reader = new Reader(module.subarray(8));
    const parts = [module.subarray(0, 8)];
    while (reader.at < reader.bytes.length) {
        const [id, content] = [reader.number(), reader.block()];
        parts.push(encode([id, changes[id]?.(new Reader(content)) ?? content]));
    }
    return Buffer.concat(parts);
}

/**
 * Reads the imports of functions, and of a memory, which loses its limits and is no longer shared.
 * @param {Reader} section
 */
function readImports(section) {
    return section.list(() => {
        const [from, name, kind] = [String(section.block()), String(section.block()), section.number()];
        if (kind === KIND.function) return { from, name, type: [kind, section.number()] };
        for (let flagsAndLimits = 3; flagsAndLimits > 0; flagsAndLimits--) section.number();
        return { from, name, type: [kind, ...NO_LIMITS] };
    });
}

/**
 * Keeps only the wanted exports, under their own names, so that the code which nothing reaches can go.
 * @param {Reader} section
 * @param {string[]} wanted
 */
function pickExports(section, wanted) {
    const script = readFileSync(`${BUILD}.js`, 'utf8');
    const minified = new Map(Object.entries(RUNTIME_EXPORTS));
    for (const [, name, short] of script.matchAll(/d\._(?:emscripten_bind_)?(\w+)=\s*c\.([\w$]+)/g))
        minified.set(name, short);
    const exports = new Map(section.list(() => [String(section.block()), [section.number(), section.number()]]));
    const entries = wanted.map((name) => {
        const found = exports.get(minified.get(name) ?? '');
        if (!found) throw new Error(`jolt-physics exports no ${name}`);
        return [name, ...found];
    });
    return encodeList(entries);
}

const [solverFile, outFile] = process.argv.slice(2);
const { version } = JSON.parse(readFileSync(join(PACKAGE, 'package.json'), 'utf8'));
if (version !== VERSION) throw new Error(`this knows the names of jolt-physics ${VERSION}, not of ${version}`);

/** @type {ReturnType<typeof readImports>} */
let needs = [];
const solver = rewrite(readFileSync(solverFile), {
    [SECTION.imports](section) {
        needs = readImports(section);
        return encodeList(needs.map(({ from, name, type }) => [from === 'jolt' ? from : 'env', name, ...type]));
    },
});
const missing = needs.map(({ name }) => name).filter((name) => name.startsWith('_Z'));
if (missing.length > 0) throw new Error(`src/physics/web/solver/functions.cpp must define ${missing.join(', ')}`);
const wanted = needs.filter(({ from }) => from === 'jolt').map(({ name }) => name);

// The package gets its memory from the solver, and its table too, which has room for the functions of both.
const jolt = rewrite(readFileSync(`${BUILD}.wasm`), {
    [SECTION.imports]: (section) => encodeList([
        ...readImports(section).map(({ name, type }) =>
            name in PROVIDED_IMPORTS ? ['solver', PROVIDED_IMPORTS[name], ...type] : ['env', `jolt.${name}`, ...type]),
        ['solver', '__indirect_function_table', KIND.table, FUNCTION_REFERENCE, ...NO_LIMITS],
    ]),
    [SECTION.table]: () => encodeList([]),
    [SECTION.exports]: (section) => pickExports(section, wanted),
});

const halves = Object.entries({ jolt, solver }).map(([name, bytes]) => ({ name, bytes, file: `${outFile}.${name}` }));
for (const { file, bytes } of halves) writeFileSync(file, bytes);
execFileSync(
    join(process.env.EM_BINARYEN_ROOT ?? '', 'bin/wasm-merge'),
    [...halves.flatMap(({ file, name }) => [file, name]), '-o', outFile, ...FEATURES.map((name) => `--enable-${name}`)],
    { stdio: 'inherit' },
);
for (const { file } of halves) rmSync(file);
