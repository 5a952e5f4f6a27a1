// Runs the programs that are measured, checks that they did the same work, and prints the comparison.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/**
 * One line of JSON from a measured program. `median` is its figure; the other keys prove its work.
 * @typedef {Record<string, number>} Measurement
 */

/**
 * A goal for a ratio or a figure.
 * @typedef {{ atLeast: number } | { atMost: number }} Target
 */

/** @param {number} value */
export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 });

/** @param {number} value */
export const count = (value) => value.toLocaleString('en-US');

export class Harness {
    /** How many comparisons were of different work, and so mean nothing. */
    mismatches = 0;
    missed = 0;

    /** @param {string} build */
    constructor(build) {
        this.build = build;
    }

    /**
     * Runs a program that the build made.
     * @param {string} name
     * @param {...(string | number)} args
     */
    native(name, ...args) {
        return measure(join(this.build, 'bin', name), args);
    }

    /** @param {...(string | number)} args */
    rondo(...args) {
        return this.native('rondo_bench', join(import.meta.dirname, 'games'), ...args);
    }

    /** @param {...(string | number)} args */
    rondoInWebAssembly(...args) {
        const runner = join(import.meta.dirname, '../web/node.mjs');
        return measure(process.execPath, [runner, 'rondo_bench', join(import.meta.dirname, 'games'), ...args]);
    }

    /**
     * Runs a script of peers/ on Node.
     * @param {string} script
     * @param {...(string | number)} args
     */
    node(script, ...args) {
        const flags = ['--expose-gc', '--max-old-space-size=4096'];
        return measure(process.execPath, [...flags, join(import.meta.dirname, 'peers', script), ...args]);
    }

    /**
     * @param {string} what
     * @param {number} ours
     * @param {number} theirs
     * @param {number} tolerance Relative.
     */
    expectSameWork(what, ours, theirs, tolerance) {
        if (Math.abs(ours - theirs) <= tolerance * Math.abs(theirs)) return;
        this.mismatches++;
        console.log(`  NOT THE SAME WORK: ${what} is ${ours} on Rondo and ${theirs} on the peer`);
    }

    /**
     * @param {string} workload
     * @param {string} figures
     * @param {number} value
     * @param {string} unit What `value` is: 'x as fast'.
     * @param {Target} [target]
     */
    row(workload, figures, value, unit, target) {
        let verdict = '';
        if (target) {
            const met = 'atLeast' in target ? value >= target.atLeast : value <= target.atMost;
            const goal = 'atLeast' in target ? `at least ${figure(target.atLeast)}` : `at most ${count(target.atMost)}`;
            if (!met) this.missed++;
            verdict = `${met ? 'met' : 'MISSED'} (${goal})`;
        }
        const result = figure(value) + unit;
        console.log(`  ${workload.padEnd(22)} ${figures.padEnd(42)} ${result.padEnd(20)} ${verdict}`.trimEnd());
    }
}

/**
 * @param {string} program
 * @param {(string | number)[]} args
 * @returns {Measurement}
 */
function measure(program, args) {
    const output = execFileSync(program, args.map(String), { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
    return JSON.parse(output);
}
