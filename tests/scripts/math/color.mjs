// Color.
import { Color, Script } from 'playcanvas';

function text(value) {
    if (typeof value === 'number') return value.toFixed(4).replace(/^-(0\.0000)$/, '$1');
    if (typeof value !== 'object' || value === null) return String(value);
    const keys = Object.keys(value).filter((key) => !key.startsWith('_'));
    return `(${keys.map((key) => text(value[key])).join(' ')})`;
}

const show = (label, ...values) => console.log(`${label}: ${values.map(text).join(' | ')}`);

export class Main extends Script {
    static scriptName = 'main';

    initialize() {
        const c = Object.freeze(new Color(0.8, 0.02, 0.5, 0.25));
        show('construct', new Color(), c, new Color([1, 0, 0.5]), new Color([1, 0, 0.5, 0]), Object.keys(c).join());
        for (const name of ['BLACK', 'BLUE', 'CYAN', 'GRAY', 'GREEN', 'MAGENTA', 'RED', 'WHITE', 'YELLOW']) {
            show(name, Color[name], Object.isFrozen(Color[name]));
        }
        show('set', c.clone().set(1, 2, 3), new Color().set(1, 2, 3, 4), new Color().copy(c), c.clone().mulScalar(2));
        show('equals', c.equals(c.clone()), c.equals(new Color(c.r, c.g, c.b)));
        show('lerp', new Color().lerp(c, Color.CYAN, 0.25), new Color().lerp(c, Color.CYAN, 2));
        for (const method of ['linear', 'gamma']) {
            show(method, c.clone()[method](), new Color()[method](new Color(2, 0.002, -0.5, 0.3)));
        }
        show('fromArray', c.clone().fromArray([0, 0.1, 0.2, 0.3, 0.4], 1), c.clone().fromArray([1, 1]));
        show('toArray', c.toArray(), c.toArray(new Float32Array(5), 1), c.toArray([], 0, false));
        for (const hex of ['#ff8000', '#F0213040', '0080ff', '#abc', '#zz', '']) {
            show(`fromString '${hex}'`, c.clone().fromString(hex));
        }
        for (const color of [c, new Color(0, 0.01, 1, 0.01), new Color(-1, 0, 0, 2), new Color(2, 0.5, 0.1234)]) {
            show('toString', color.toString(), color.toString(true), color.toString(false, true));
        }
    }
}
