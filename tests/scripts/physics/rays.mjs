import * as pc from 'playcanvas';
import { make, show } from './stage.mjs';

export class Main extends pc.Script {
    initialize() {
        const physics = this.app.systems.rigidbody, at = (...parts) => new pc.Vec3(...parts);
        const first = (...ray) => {
            const hit = physics.raycastFirst(...ray);
            show(hit && [hit.entity, hit.point, hit.normal, hit.hitFraction, hit instanceof pc.RaycastResult]);
        };
        const all = (options) => show(physics.raycastAll(at(-10, 0, 0), at(30, 0, 0), { sort: true, ...options })
            .map(({ entity }) => entity));

        make(this.entity, 'zone', [0, 0, 0], {});
        make(this.entity, 'wall', [4, 0, 0], {}, {}).tags.add('solid');
        const ball = make(this.entity, 'ball', [8, 0, 0], undefined, { type: 'dynamic' });
        all();
        ball.addComponent('collision', { type: 'sphere', radius: 1 });
        const lift = make(this.entity, 'lift', [12, 0, 0], {}, { type: 'kinematic', group: pc.BODYGROUP_USER_1 });
        lift.tags.add('solid', 'moving');
        all();
        all({ filterCollisionMask: pc.BODYGROUP_STATIC | pc.BODYGROUP_USER_1 });
        all({ filterCollisionGroup: pc.BODYGROUP_STATIC });
        all({ filterTags: ['solid'] });
        all({ filterTags: [['solid', 'moving']] });
        all({ filterCallback: ({ name }) => name.endsWith('ll') });
        first(at(-10, 0, 0), at(30, 0, 0));
        first(at(-10, 0, 0), at(30, 0, 0), { filterTags: ['moving'] });
        first(at(8, 0, 0), at(0, 0, 0));
        first(at(0, 9, 0), at(1, 9, 0));
        first(at(4, 0, 0), at(4, 0, 0));
        ball.rigidbody.teleport(-4, 0, 0);
        lift.enabled = false;
        all();

        const top = (x) => {
            const hit = physics.raycastFirst(at(x, 10, 20), at(x, -10, 20));
            return hit && [hit.entity, Math.round(hit.point.y * 2) / 2];
        };
        const post = make(this.entity, 'post', [0, 0, 20], { radius: 1, height: 6 }, {});
        post.setLocalScale(5, 5, 5);
        for (const type of ['box', 'sphere', 'capsule', 'cylinder', 'cone']) {
            Object.assign(post.collision, { type, axis: 1 });
            const upright = top(0);
            post.collision.axis = 0;
            show(type, upright, top(-1.9), top(1.9));
        }
        Object.assign(post.collision, { type: 'capsule', linearOffset: [0, 2, 0], angularOffset: [0, 0, 90] });
        show(top(0));
        post.destroy();

        const table = make(this.entity, 'table', [0, 1, 20], { type: 'compound' }, { type: 'kinematic' });
        const left = make(table, 'left', [-2, 1, 0], {}), joint = make(table, 'joint', [2, 0, 0]);
        const right = make(joint, 'right', [0, 3, 0], { type: 'sphere' });
        const changes = [
            () => {},
            () => left.collision.halfExtents = at(1, 2, 1),
            () => joint.setLocalPosition(0, 1, 0),
            () => right.enabled = false,
            () => right.enabled = true,
            () => left.destroy(),
            () => make(table, 'late', [2, -3, 0], {}),
        ];
        changes.shift()();
        this.app.on('update', () => {
            show(top(-2), top(0), top(2));
            changes.shift()?.();
        });
    }
}
