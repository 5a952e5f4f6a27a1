// Vec2, Vec3 and Vec4.
import { Script, Vec2, Vec3, Vec4 } from 'playcanvas';

function text(value) {
    if (typeof value === 'number') return value.toFixed(4).replace(/^-(0\.0000)$/, '$1');
    if (typeof value !== 'object' || value === null) return String(value);
    const keys = Object.keys(value).filter((key) => !key.startsWith('_'));
    return `(${keys.map((key) => text(value[key])).join(' ')})`;
}

const show = (label, ...values) => console.log(`${label}: ${values.map(text).join(' | ')}`);

function common(Vec, size) {
    const a = () => new Vec([1.5, -2, 3.25, 0.4].slice(0, size));
    const b = Object.freeze(new Vec(-4, 0.5, 2, 7));
    show(`size ${size}`, new Vec(), new Vec(1), a(), b, Object.keys(b).join(), a().toString());
    for (const name of Object.keys(Vec).filter((key) => /^[A-Z]+$/.test(key)).sort()) {
        show(name, Vec[name], Object.isFrozen(Vec[name]));
    }

    // Shows the result, and whether it is the receiver.
    const change = (method, ...args) => {
        const v = a();
        show(method, v[method](...args) === v, v);
    };
    for (const operation of ['add', 'sub', 'mul', 'div']) {
        change(operation, b);
        change(`${operation}2`, b, a());
        change(`${operation}Scalar`, -3);
    }
    for (const method of ['copy', 'min', 'max']) change(method, b);
    for (const method of ['floor', 'ceil', 'round', 'normalize']) {
        change(method);
        change(method, b);
    }
    change('set', 5, 6, 7, 8);
    change('scale', 2);
    change('addScaled', b, 0.25);
    change('lerp', b, Vec.ONE, 0.25);
    change('lerp', b, Vec.ONE, -2);
    change('normalize', Vec.ZERO);
    change('divScalar', 0);
    change('min', new Vec(NaN, NaN, NaN, NaN));
    change('fromArray', [9, 8, 7, 6, 5], 1);
    change('fromArray', new Float32Array([9]));

    show('measures', a().dot(b), a().length(), a().lengthSq());
    if (size < 4) show('distance', a().distance(b), a().distanceSq(b));
    show('equals', a().equals(a()), a().equals(b), a().equals(a().addScalar(1e-9)));
    show('equalsApprox', ...[9e-7, 2e-6].map((gap) => a().equalsApprox(a().addScalar(gap))),
        ...[1, 1.01].map((epsilon) => Vec.ZERO.equalsApprox(Vec.ONE, epsilon)));
    show('toArray', a().toArray(), a().toArray([9, 9], 1), a().toArray(new Int8Array(5), 1));
    class Derived extends Vec {}
    show('clone', b.clone(), b.clone() !== b, Object.isFrozen(b.clone()), new Derived().clone() instanceof Derived);
}

export class Main extends Script {
    static scriptName = 'main';

    initialize() {
        common(Vec2, 2);
        common(Vec3, 3);
        common(Vec4, 4);

        const p = new Vec2(3, -4);
        for (const q of [Vec2.UP, Vec2.LEFT, Vec2.ZERO, new Vec2(2, 1)]) {
            show('plane', p.cross(q), q.angle(), p.angleTo(q), Vec2.RIGHT.angleTo(q), q.clone().rotate(30));
        }
        const u = new Vec3(1, 2, 3), v = new Vec3(-4, 0.5, 2);
        show('project', u.clone().project(v), u.clone().project(Vec3.ZERO));
        show('cross', new Vec3().cross(u, v), new Vec3().cross(u, u));
        show('cross in place', u.cross(u, v).clone(), v.cross(u, v));
    }
}
