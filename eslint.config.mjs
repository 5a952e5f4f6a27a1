import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

const fixtures = ['tests/**', 'bench/peers/**', 'bench/games/**'];
const scriptGlobals = ['console', 'performance', 'setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'];

export default [
    { ignores: ['build/', '**/broken/'] },
    js.configs.recommended,
    {
        languageOptions: { globals: Object.fromEntries(scriptGlobals.map((name) => [name, 'readonly'])) },
        linterOptions: { reportUnusedDisableDirectives: 'error' },
        rules: {
            'no-self-compare': 'error',
            'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
            'no-var': 'error',
        },
    },
    {
        files: ['*.mjs', 'web/*.mjs', 'tools/**', 'bench/*.mjs', 'bench/peers/**'],
        languageOptions: { globals: globals.nodeBuiltin },
    },
    {
        // The type checker knows these folders' globals, from their declaration files.
        files: ['src/scripts/**/*.mjs', '{examples,templates}/**/*.{mjs,js}'],
        rules: { 'no-undef': 'off' },
    },
    {
        // The type checker knows the browser's globals, and the linker those of an emscripten library.
        files: ['web/page/*.js', 'src/*/web/*.js'],
        rules: { 'no-undef': 'off' },
    },
    {
        // Some of their functions run in a page.
        files: ['tests/web/{browser,support}/*.mjs'],
        languageOptions: { globals: globals.browser },
    },
    {
        // A fixture may declare what it never uses, and spin on purpose.
        files: fixtures,
        rules: { 'no-unused-vars': 'off', 'no-empty': 'off', 'no-self-compare': 'off' },
    },
    {
        ignores: ['tests/**'],
        plugins: { '@stylistic': stylistic },
        rules: {
            'eqeqeq': ['error', 'always', { null: 'ignore' }],
            'prefer-const': ['error', { destructuring: 'all' }],
            '@stylistic/eol-last': 'error',
            '@stylistic/indent': ['error', 4, { SwitchCase: 1, flatTernaryExpressions: true }],
            '@stylistic/max-len': ['error', { code: 120 }],
            '@stylistic/no-trailing-spaces': 'error',
            '@stylistic/quotes': ['error', 'single', { avoidEscape: true }],
            '@stylistic/semi': 'error',
        },
    },
];
