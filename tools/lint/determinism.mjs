// What simulation code must not call, because the answer depends on the machine or the moment.

const SIMULATION = /^src\/(core|world|js|drift|scripts|sim)\//;

const libm = 'a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma';
const clocks = 'time|clock|clock_gettime|gettimeofday|timespec_get|__rdtsc';

// Each is a pattern of qualified names, what to use instead, and why.
const refused = [
    [`^::(std::|__builtin_)?(${libm})[fl]?$`, 'rondo::libm', 'gives different bits on different machines'],
    [`^::(std::)?(${clocks})$`, 'game time', 'reads a clock'],
    ['^::std::chrono::.*::now$', 'game time', 'reads a clock'],
];

/**
 * The options that make clang-tidy refuse those calls, if `file` is part of the simulation.
 * @param {string} file
 */
export function determinismOptions(file) {
    if (!SIMULATION.test(file)) return [];
    const functions = refused.map((rule) => rule.join(',')).join(';');
    const options = { 'bugprone-unsafe-functions.CustomFunctions': functions };
    return [`--config=${JSON.stringify({ InheritParentConfig: true, CheckOptions: options })}`];
}
