// The programs that the web's tests need. RONDO_COMMAND, RONDO_WEB_PLAYER and RONDO_CHROMIUM name others.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import process from 'node:process';
import { promisify } from 'node:util';

const { env } = process;

export const root = resolve(import.meta.dirname, '../../..');
export const command = resolve(env.RONDO_COMMAND ?? join(root, 'build/release/bin/rondo'));
export const player = resolve(env.RONDO_WEB_PLAYER ?? join(root, 'build/release/lib/rondo/runtimes/web'));
export const chromium = env.RONDO_CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** Each is the reason to skip a test, or false. */
export const noPlayer = !existsSync(command) ? `there is no ${command}; run ./dev build`
    : !existsSync(join(player, 'index.html')) && `there is no player in ${player}; run ./dev web`;
export const noBrowser = noPlayer
    || !existsSync(chromium ?? '') && 'there is no chromium on the PATH or in RONDO_CHROMIUM';

/** It goes when the tests end. */
export const scratch = mkdtempSync(join(tmpdir(), 'rondo-web-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export const environment = { ...env, RONDO_WEB_PLAYER: player, XDG_DATA_HOME: scratch, ALSOFT_DRIVERS: 'null' };

/** Runs the desktop's command, and gives its standard output. It throws if the command fails. */
export async function rondo(...words) {
    const options = { cwd: scratch, env: environment, maxBuffer: 1 << 28, timeout: 300_000 };
    return (await promisify(execFile)(command, words.map(String), options)).stdout;
}

export const rondoJson = async (...words) => JSON.parse(await rondo(...words, '--json'));

/** Writes files under a folder of the scratch folder, and gives that folder's path. */
export function writeFiles(name, files) {
    for (const [path, contents] of Object.entries(files)) {
        mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
        writeFileSync(join(scratch, name, path), contents);
    }
    return join(scratch, name);
}
