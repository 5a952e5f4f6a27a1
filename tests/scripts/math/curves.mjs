// Curve and CurveSet.
import { Curve, CURVE_LINEAR, CURVE_SMOOTHSTEP, CURVE_SPLINE, CURVE_STEP, CurveSet, Script } from 'playcanvas';

function text(value) {
    if (typeof value === 'number') return value.toFixed(4).replace(/^-(0\.0000)$/, '$1');
    if (typeof value !== 'object' || value === null) return String(value);
    const keys = Object.keys(value).filter((key) => !key.startsWith('_'));
    return `(${keys.map((key) => text(value[key])).join(' ')})`;
}

const show = (label, ...values) => console.log(`${label}: ${values.map(text).join(' | ')}`);

const TIMES = [-1, 0, 0.25, 1, 1.5, 3.5, 4, 9, 0.75];
const sample = (curve) => TIMES.map((time) => curve.value(time));
const keysOf = (set) => set.curves.map((curve) => curve.keys);

export class Main extends Script {
    static scriptName = 'main';

    initialize() {
        const curve = new Curve([3, 5, 0, 0, 4, 2, 1, 1]);
        show('construct', curve.keys, curve.length, curve.type, curve.tension, new Curve().keys, new Curve([1]).keys);
        for (const type of [CURVE_LINEAR, CURVE_SMOOTHSTEP, CURVE_STEP, CURVE_SPLINE]) {
            curve.type = type;
            show(`type ${type}`, sample(curve));
        }
        curve.tension = 0.2;
        show('tension', sample(curve), sample(curve.clone()), curve.clone().keys[0] !== curve.keys[0]);
        show('few keys', new Curve().value(1), sample(new Curve([1, 7])), curve.value(NaN), curve.value(Infinity));
        show('closest', ...[-50, 0.4, 0.5, 2, 50].map((time) => curve.closest(time)), new Curve().closest(0));
        show('add', curve.add(1, 9), curve.add(-2, 3), curve.add(6, 0), curve.keys, sample(curve));
        show('get', curve.get(1), curve.get(1) === curve.keys[1], curve.get(99));
        show('remove', curve.remove(0), curve.remove(-1), curve.remove(99), curve.keys);
        curve.get(0)[0] = 3.25;
        show('sort', curve.sort(), curve.keys, sample(curve));
        show('clear', curve.clear() === curve, curve.length, curve.value(1));

        const rising = [0, 0, 1, 4], falling = [0, 2, 2, -2];
        for (const args of [[], [0], [3], [[rising, falling]], [rising, falling]]) {
            show('set of', keysOf(new CurveSet(...args)));
        }
        const set = new CurveSet(rising, falling), result = [9, 9, 9, 9];
        show('value', set.length, set.type, set.value(0.25), set.value(0.75, result) === result, result);
        set.type = CURVE_LINEAR;
        const added = set.add([0, 1, 1, 2]), copy = set.clone();
        show('type', set.type, added.type, set.get(2) === added, set.get(9), set.value(0.25));
        show('remove', set.remove(added) === added, set.remove(added), set.remove(-1), set.remove(0).keys, set.length);
        show('clearKeys', set.clearKeys() === set, keysOf(set));
        show('clear', set.clear() === set, set.length, set.value(0));
        show('clone', copy.type, copy.value(0.25));
    }
}
