// Quat: every way to make, combine and take apart a rotation.
import { Mat4, Quat, Script, Vec3 } from 'playcanvas';

function text(value) {
    if (typeof value === 'number') return value.toFixed(4).replace(/^-(0\.0000)$/, '$1');
    if (typeof value !== 'object' || value === null) return String(value);
    const keys = Object.keys(value).filter((key) => !key.startsWith('_'));
    return `(${keys.map((key) => text(value[key])).join(' ')})`;
}

const show = (label, ...values) => console.log(`${label}: ${values.map(text).join(' | ')}`);

const euler = (x, y, z) => new Quat().setFromEulerAngles(x, y, z);

export class Main extends Script {
    static scriptName = 'main';

    initialize() {
        const a = Object.freeze(euler(15, -25, 35)), b = Object.freeze(euler(-120, 40, 170));
        const long = Object.freeze(new Quat(1, 2, 3, 4));
        show('construct', new Quat(), new Quat([4, 3, 2, 1]), Object.keys(a).join(), long.toString());
        show('constants', Quat.IDENTITY, Quat.ZERO, Object.isFrozen(Quat.IDENTITY), Object.isFrozen(Quat.ZERO));
        show('set', new Quat().set(5, 6, 7, 8), new Quat().copy(a), b.clone(), long.clone().fromArray([9, 8, 7], 1));
        show('toArray', long.toArray(), long.toArray(new Float32Array(5), 1));
        show('measures', a.dot(b), long.length(), long.lengthSq());
        const opposite = a.clone().mulScalar(-1), near = a.clone().mulScalar(1 + 1e-8);
        show('equals', a.equals(a.clone()), a.equals(near), a.equalsApprox(near), a.equalsApprox(opposite),
            a.equalsApprox(b, 2));
        for (const method of ['normalize', 'conjugate', 'invert']) {
            show(method, long.clone()[method](), new Quat()[method](a), long.clone()[method](Quat.ZERO));
        }
        show('mul', a.clone().mul(b), new Quat().mul2(b, a), new Quat().mulScalar(2, long));
        const both = a.clone();
        show('mul in place', both.mul2(both, both) === both, both);
        for (const alpha of [0, 0.3, 1, 2]) {
            show('lerp', new Quat().lerp(a, b, alpha), new Quat().lerp(a, euler(0, 10, 0), alpha));
            show('slerp', new Quat().slerp(a, b, alpha), new Quat().slerp(a, euler(0, 10, 0), alpha));
        }
        show('slerp close', new Quat().slerp(a, opposite, 0.3), new Quat().slerp(Quat.IDENTITY, euler(0.1, 0, 0), 0.1));
        show('from a vector', new Quat().setFromEulerAngles(new Vec3(15, -25, 35)));
        for (const angles of [[15, -25, 35], [10, 120, 20], [10, 89.7, 20], [10, 90, 20], [170, -90, -100]]) {
            show('euler', euler(...angles), euler(...angles).getEulerAngles());
        }
        const axis = new Vec3();
        for (const q of [a, b, Quat.IDENTITY, new Quat().setFromAxisAngle(Vec3.DOWN, 70), euler(0, 0, 300)]) {
            show('axis and angle', q, q.getAxisAngle(axis), axis);
        }
        for (const from of [Vec3.RIGHT, Vec3.UP, Vec3.BACK, new Vec3(0.6, 0, 0.8)]) {
            const targets = [from, from.clone().mulScalar(-1), new Vec3(0, 0.6, -0.8)];
            show('directions', ...targets.map((to) => new Quat().setFromDirections(from, to)));
        }
        for (const q of [a, euler(-170, 5, 5), euler(5, -170, 5), euler(5, 5, -170)]) {
            const scales = [new Vec3(2, 3, 4), new Vec3(1, -2, 1), new Vec3(1, 0, 1)];
            show('matrix', ...scales.map((scale) => long.clone().setFromMat4(new Mat4().setTRS(Vec3.ONE, q, scale))));
        }
        const v = new Vec3(1, 2, 3);
        show('transform', a.transformVector(v), long.transformVector(v));
        show('into a result', b.transformVector(v, v) === v, v, a.getEulerAngles(axis) === axis, axis);
    }
}
