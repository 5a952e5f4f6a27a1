import * as pc from 'playcanvas';
import { make, show } from './stage.mjs';

const body = (b) => show(b.type, b.mass, b.friction, b.restitution, b.linearDamping, b.angularDamping, b.linearFactor,
    b.angularFactor, b.gravityScale, b.group, b.mask, b.enabled, b.linearVelocity, b.angularVelocity, b.isStatic(),
    b.isKinematic(), b.isStaticOrKinematic());
const shape = (c) => show(c.type, c.halfExtents, c.radius, c.height, c.axis, c.linearOffset, c.angularOffset, c.enabled);

export class Main extends pc.Script {
    initialize() {
        const plain = make(this.entity, 'plain', [0, 0, 0], {}, {});
        body(plain.rigidbody);
        shape(plain.collision);
        show(plain.rigidbody instanceof pc.RigidBodyComponent, plain.collision instanceof pc.CollisionComponent,
            plain.rigidbody.entity, plain.rigidbody.system === this.app.systems.rigidbody,
            this.app.systems.rigidbody instanceof pc.RigidBodyComponentSystem, this.app.systems.rigidbody.gravity);
        for (const type of [pc.BODYTYPE_KINEMATIC, pc.BODYTYPE_DYNAMIC, pc.BODYTYPE_STATIC]) {
            plain.rigidbody.type = type;
            body(plain.rigidbody);
        }

        const odd = make(this.entity, 'odd', [9, 0, 0],
            { type: 'capsule', radius: 0.3, height: 1.7, axis: 2, linearOffset: [0, 1, 0], angularOffset: [0, 90, 0] },
            { mask: pc.BODYMASK_NOT_STATIC_KINEMATIC, group: pc.BODYGROUP_USER_2, type: 'dynamic', mass: 7,
                friction: 0.9, restitution: 0.4, linearDamping: 0.3, angularDamping: 0.99, angularFactor: pc.Vec3.ZERO,
                linearFactor: [1, 1, 0], gravityScale: 2 });
        odd.rigidbody.linearVelocity = new pc.Vec3(1, 2, 0);
        odd.collision.halfExtents = new pc.Vec3(1, 2, 3);
        odd.collision.type = 'cone';
        odd.rigidbody.linearVelocity = new pc.Vec3(1, 2, 0);
        odd.collision.radius = 0.6;
        body(odd.rigidbody);
        shape(odd.collision);

        odd.rigidbody.enabled = false;
        const copy = odd.clone();
        this.entity.addChild(copy);
        body(copy.rigidbody);
        shape(copy.collision);
        show(this.entity.findComponents('rigidbody').map(({ entity }) => entity));

        odd.removeComponent('rigidbody');
        copy.removeComponent('collision');
        show(odd.rigidbody === undefined, odd.collision.type, copy.collision === undefined, copy.rigidbody.mass);
        body(odd.addComponent('rigidbody'));
        odd.destroy();
        show(odd.rigidbody === undefined, odd.collision === undefined);
    }
}
