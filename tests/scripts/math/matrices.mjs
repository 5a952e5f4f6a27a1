// Mat3 and Mat4.
import { Mat3, Mat4, Quat, Script, Vec3, Vec4 } from 'playcanvas';

function text(value) {
    if (typeof value === 'number') return value.toFixed(4).replace(/^-(0\.0000)$/, '$1');
    if (typeof value !== 'object' || value === null) return String(value);
    const keys = Object.keys(value).filter((key) => !key.startsWith('_'));
    return `(${keys.map((key) => text(value[key])).join(' ')})`;
}

const show = (label, ...values) => console.log(`${label}: ${values.map(text).join(' | ')}`);

const turn = new Quat().setFromEulerAngles(15, -25, 35);
const placed = (x, y, z) => new Mat4().setTRS(new Vec3(1, 2, 3), turn, new Vec3(x, y, z));
const values = [2, -1, 0.5, 1, 3, 4, -2, 0.25, 1, 0, 5, -3, 7, 8, -9, 2];

function common(Mat) {
    const m = new Mat().set(values), v = new Vec3(1, -2, 3);
    show('construct', new Mat(), m, m.data instanceof Float32Array, m.toString());
    show('constants', Mat.IDENTITY, Mat.ZERO, Object.isFrozen(Mat.IDENTITY), Object.isFrozen(Mat.ZERO));
    show('copy', new Mat().copy(m), m.clone(), m.clone().data !== m.data);
    show('equals', m.equals(m.clone()), m.equals(Mat.ZERO), m.isIdentity(), Mat.ZERO.isIdentity(),
        m.clone().setIdentity().isIdentity());
    show('transpose', m.clone().transpose(), new Mat().transpose(m));
    show('axes', m.getX(), m.getY(), m.getZ());
    show('transformVector', m.transformVector(v), m.transformVector(v, v) === v, v);
    show('into a result', m.getX(v) === v, m.getY(v) === v, m.getZ(v) === v);
}

export class Main extends Script {
    static scriptName = 'main';

    initialize() {
        common(Mat3);
        show('Mat3 from', new Mat3().setFromMat4(placed(2, 3, 4)), new Mat3().setFromQuat(turn));

        common(Mat4);
        const full = () => new Mat4().set(values), m = placed(2, 3, 4), axis = new Vec3(0.6, 0, -0.8);
        show('add', full().add(m), new Mat4().add2(m, m));
        show('mul', full().mul(m));
        for (const method of ['mul2', 'mulAffine2']) {
            const left = full(), right = full();
            show(method, left[method](left, m), right[method](m, right));
        }
        show('invert', full().invert(), new Mat4().invert(m));
        show('singular', placed(1, 0, 1).invert());
        show('transform', full().transformPoint(axis), full().transformVec4(new Vec4(1, 2, 3, 4)));
        const v = new Vec3(1, 2, 3), w = new Vec4(1, 2, 3, 4);
        show('in place', m.transformPoint(v, v) === v, v, m.transformVec4(w, w) === w, w);

        // Each starts from a full matrix, to show that it sets every element.
        const make = (method, ...args) => show(method, full()[method](...args));
        make('setTRS', axis, turn, new Vec3(2, -3, 4));
        make('setTranslate', 1, 2, 3);
        make('setScale', 1, 2, 3);
        make('setFromAxisAngle', axis, 70);
        make('setFromEulerAngles', 15, -25, 35);
        make('setLookAt', new Vec3(1, 2, 3), axis, new Vec3(0, 2, 1));
        make('setLookAt', Vec3.ZERO, Vec3.UP, Vec3.UP);
        make('setLookAt', Vec3.ONE, Vec3.ONE, Vec3.UP);
        make('setReflection', axis, 5);
        make('setOrtho', -1, 3, -2, 5, 0.5, 11);
        make('setPerspective', 60, 1.5, 0.1, 100);
        make('setPerspective', 60, 1.5, 0.1, 100, true);

        for (const p of [m, placed(-1, 2, 1), placed(1, -1, -2), placed(1, 0, 1)]) {
            show('take apart', p.getTranslation(), p.getScale(), p.getEulerAngles(), p.scaleSign);
        }
        for (const y of [90, -90, 89.9, 120]) {
            show('euler', new Mat4().setFromEulerAngles(10, y, 20).getEulerAngles());
        }
        show('into a result', m.getTranslation(v) === v, m.getScale(v) === v, m.getEulerAngles(v) === v);
    }
}
