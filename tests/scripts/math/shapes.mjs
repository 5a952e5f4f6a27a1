// Ray, Plane, BoundingBox and BoundingSphere.
import { BoundingBox, BoundingSphere, Mat4, Plane, Quat, Ray, Script, Vec3 } from 'playcanvas';

function text(value) {
    if (typeof value === 'number') return value.toFixed(4).replace(/^-(0\.0000)$/, '$1');
    if (typeof value !== 'object' || value === null) return String(value);
    const keys = Object.keys(value).filter((key) => !key.startsWith('_'));
    return `(${keys.map((key) => text(value[key])).join(' ')})`;
}

const show = (label, ...values) => console.log(`${label}: ${values.map(text).join(' | ')}`);

const at = (x, y, z) => new Vec3(x, y, z);

/** What a change, which returns nothing, does to a box. */
function changed(method, ...args) {
    const box = new BoundingBox(at(1, 2, 3), at(1, 0.5, 2));
    show(method, box[method](...args), box);
}

export class Main extends Script {
    static scriptName = 'main';

    initialize() {
        const v = at(1, 2, 3), ray = new Ray(v, Vec3.UP);
        show('defaults', new Ray(), new Plane(), new BoundingBox(), new BoundingSphere());
        show('keeps its argument', ray.origin === v, new Plane(v).normal === v, new BoundingBox(v).center === v,
            new BoundingSphere(v).center === v);
        show('ray', ray.clone(), new Ray().copy(ray), new Ray().set(Vec3.ONE, Vec3.LEFT), ray.clone().origin === v);
        const plane = new Plane(at(0, 3, 4), 10);
        show('plane', plane.clone(), new Plane().copy(plane).normalize(), new Plane().set(1, 0, 0, 2),
            new Plane().setFromPointNormal(v, at(0.6, 0.8, 0)));

        const box = new BoundingBox(), sphere = new BoundingSphere(), floor = new Plane(Vec3.UP, 0.25);
        const rays = {
            'from outside': new Ray(at(-2, 0.1, 0.2), Vec3.RIGHT),
            'slanting': new Ray(at(-1.2, 1.7, 0), at(0.6, -0.8, 0)),
            'from inside': new Ray(at(0.2, 0, 0), Vec3.DOWN),
            'from below': new Ray(at(0, -3, 0), Vec3.UP),
            'from the surface': new Ray(at(-0.5, 0, 0), Vec3.RIGHT),
            'grazing': new Ray(at(-2, 0.5, 0), Vec3.RIGHT),
            'along the plane': new Ray(at(0, -0.25, 4), Vec3.FORWARD),
            'passing': new Ray(at(-2, 1, 0), Vec3.RIGHT),
            'leaving': new Ray(at(0, 2, 0), Vec3.UP),
        };
        for (const [name, cast] of Object.entries(rays)) {
            for (const shape of [floor, box, sphere]) {
                const point = at(9, 9, 9);
                show(name, shape.intersectsRay(cast), shape.intersectsRay(cast, point), point);
            }
        }
        for (const end of [at(2, -1, 0), at(2, -0.25, 0), at(2, 0, 0), at(2, 1, 0)]) {
            const point = at(9, 9, 9);
            show('segment', floor.intersectsLine(Vec3.UP, end), floor.intersectsLine(Vec3.UP, end, point), point);
        }
        for (const p of [Vec3.ZERO, at(0.5, 0, 0), at(0.4, 0.4, 0.4), at(0, -1, 0), at(0.9, 0.9, 0), at(0, 0, 1.1)]) {
            const otherBox = new BoundingBox(p), otherSphere = new BoundingSphere(p);
            show('near', box.containsPoint(p), sphere.containsPoint(p), box.closestPoint(p),
                box.intersectsBoundingBox(otherBox), box.intersects(otherBox),
                box.intersectsBoundingSphere(otherSphere), sphere.intersectsBoundingSphere(otherSphere));
        }

        const other = new BoundingBox(at(-1, 2, 0), at(0.5, 3, 1));
        show('corners', other.getMin(), other.getMax(), other.getMin() === other.getMin());
        show('clone', other.clone(), other.clone().equals(other), other.equals(box), other.closestPoint(v, v) === v, v);
        changed('copy', other);
        changed('add', other);
        changed('setMinMax', at(-1, 0, 2), at(3, 1, 2));
        const vertices = [1, 2, 3, -4, 5, 0, 9, -9, 1];
        changed('compute', vertices);
        changed('compute', new Float32Array(vertices), 2);
        const matrix = new Mat4().setTRS(at(1, 2, 3), new Quat().setFromEulerAngles(15, -25, 35), at(2, 3, -4));
        changed('setFromTransformedAabb', other, matrix);
        changed('setFromTransformedAabb', other, matrix, true);
        other.setFromTransformedAabb(other, matrix);
        show('transformed in place', other);
        for (const count of [undefined, 1, 0]) {
            const min = at(7, 7, 7), max = at(8, 8, 8);
            BoundingBox.computeMinMax(vertices, min, max, count);
            show('computeMinMax', min, max);
        }
    }
}
