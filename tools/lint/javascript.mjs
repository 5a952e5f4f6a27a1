// ESLint on all JavaScript, and the type checker on source.
import { checkWith, installed } from './support.mjs';

/** @import { Check } from './support.mjs' */

/** Each project, with the files whose presence calls for checking it. */
const projects = {
    'tsconfig.json': /^(tools\/.*|bench\/[^/]*)\.mjs$/,
    'src/scripts/tsconfig.json': /^src\/scripts\/.*\.(mjs|d\.ts)$/,
    'web/page/tsconfig.json': /^(web\/page|src\/[^/]*\/web)\/[^/]*\.js$/,
    'examples/tsconfig.json': /^(examples\/.*\.m?js|tools\/.*\/bot\/.*\.mjs|types\/.*\.d\.ts)$/,
    'templates/tsconfig.json': /^(templates\/.*\.m?js|types\/.*\.d\.ts)$/,
};

/** @type {Check} */
export function eslint({ files, fix }) {
    const flags = ['--max-warnings=0', '--no-warn-ignored', ...fix ? ['--fix'] : []];
    return checkWith(installed('eslint'), flags, files.filter((file) => /\.[cm]?js$/.test(file)));
}

/** @type {Check} */
export async function tsc({ files }) {
    let passed = true;
    for (const [project, pattern] of Object.entries(projects)) {
        if (!files.some((file) => pattern.test(file))) continue;
        if (!await checkWith(installed('tsc'), ['--project'], [project])) passed = false;
    }
    return passed;
}
