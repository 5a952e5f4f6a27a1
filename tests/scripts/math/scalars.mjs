// The functions of `math`.
import { math, Script } from 'playcanvas';

function text(value) {
    if (typeof value === 'number') return value.toFixed(4).replace(/^-(0\.0000)$/, '$1');
    if (typeof value !== 'object' || value === null) return String(value);
    const keys = Object.keys(value).filter((key) => !key.startsWith('_'));
    return `(${keys.map((key) => text(value[key])).join(' ')})`;
}

const show = (label, ...values) => console.log(`${label}: ${values.map(text).join(' | ')}`);

const each = (name, ...calls) => show(name, ...calls.map((args) => math[name](...[args].flat())));

export class Main extends Script {
    static scriptName = 'main';

    initialize() {
        show('angles', 90 * math.DEG_TO_RAD, math.RAD_TO_DEG);
        each('clamp', [5, 0, 1], [-5, 0, 1], [0.3, 0, 1], [NaN, 0, 1], [1, 5, 2], [3, 5, 2]);
        for (const name of ['lerp', 'lerpUnclamped']) each(name, [2, 4, 0.25], [2, 4, 3], [2, 4, -1]);
        each('lerpAngle', [350, 20, 0.5], [10, 330, 0.5], [0, 180, 0.5], [0, -180, 0.5], [0, 900, 1], [0, 90, 2]);
        for (const name of ['smoothstep', 'smootherstep']) {
            each(name, [0, 10, 3], [0, 10, -1], [0, 10, 11], [10, 0, 3], [1, 1, 1], [1, 1, 2]);
        }
        each('between', [1, 0, 2], [1, 2, 0], [2, 0, 2, false], [2, 0, 2, true], [3, 0, 2, true]);
        each('roundUp', [13, 5], [15, 5], [-7, 5], [3, 0], [0.3, 0.25]);
        for (const name of ['isPowerOfTwo', 'nextPowerOfTwo', 'nearestPowerOfTwo']) {
            each(name, 0, 1, 2, 3, 5, 6, 64, 65, -4, 1073741825);
        }
        for (const name of ['intToBytes24', 'intToBytes32']) each(name, 0, 0x12345678, -2);
        show('bytesToInt24', math.bytesToInt24(255, 2, 3), math.bytesToInt24([1, 2, 3]));
        show('bytesToInt32', math.bytesToInt32(255, 2, 3, 4), math.bytesToInt32([255, 2, 3, 4]));
        const draws = Array.from({ length: 200 }, () => math.random(-3, 5));
        show('random', draws.every((x) => x >= -3 && x < 5), draws.some((x) => x < -1), draws.some((x) => x > 3));
    }
}
