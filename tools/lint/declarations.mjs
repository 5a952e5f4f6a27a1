// Keeps types/math.d.ts equal to what the maths modules declare in their JSDoc.
import { existsSync, mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkWith, installed, root } from './support.mjs';

/** @import { Check } from './support.mjs' */

const SOURCE = 'src/scripts/js/math';
const OUTPUT = 'types/math.d.ts';

/** A statement at the top level, with its doc comment. */
const DECLARATION = /^(?:\/\*\*(?:[^*]|\*(?!\/))*\*\/\n)?export declare \w+ (\w+)(?:.*;|.*\{\n[^]*?\n\};?)\n/gm;

/**
 * Leaves a doc comment's prose, since the declaration beside it now has the types.
 * @param {string} text
 */
function withoutTags(text) {
    return text.replace(/^( *)\/\*\*([^]*?)\*\/\n/gm, (_, indent, /** @type {string} */ body) => {
        const lines = body.split('@')[0].split('\n').map((line) => line.replace(/^ *\*?/, '').trim()).filter(Boolean);
        if (lines.length < 2) return lines.map((line) => `${indent}/** ${line} */\n`).join('');
        return ['/**', ...lines.map((line) => ` * ${line}`), ' */'].map((line) => `${indent}${line}\n`).join('');
    });
}

/**
 * Joins what index.mjs exports into one file.
 * @param {string} folder Where tsc wrote a declaration file for each module.
 */
function bundle(folder) {
    /** @param {string} module */
    const read = (module) => readFileSync(join(folder, `${module}.d.mts`), 'utf8');
    const parts = [`// Made from ${SOURCE}/ by \`./dev lint --fix\`.\n`];
    for (const [, names, module] of read('index').matchAll(/^export \{ (.*) \} from '\.\/(\w+)\.mjs';/gm)) {
        for (const [text, name] of read(module).matchAll(DECLARATION)) {
            if (names.split(', ').includes(name)) parts.push(withoutTags(text));
        }
    }
    return parts.join('\n').replace(/static (?=[A-Z_]+:)/g, 'static readonly ');
}

/** @type {Check} */
export async function declarations({ files, fix }) {
    if (!files.some((file) => file === OUTPUT || file.startsWith(`${SOURCE}/`))) return true;
    using folder = mkdtempDisposableSync(join(tmpdir(), 'rondo-lint-'));
    const flags = ['--ignoreConfig', '--allowJs', '--declaration', '--emitDeclarationOnly', '--outDir', folder.path];
    if (!await checkWith(installed('tsc'), flags, [`${SOURCE}/index.mjs`])) return false;

    const path = join(root, OUTPUT), wanted = bundle(folder.path);
    if (existsSync(path) && readFileSync(path, 'utf8') === wanted) return true;
    if (fix) writeFileSync(path, wanted);
    else console.log(`${OUTPUT}: error: out of date with ${SOURCE}/; run ./dev lint --fix ${OUTPUT}`);
    return fix;
}
