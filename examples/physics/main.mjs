// Rigid bodies in a standalone program: rondo run examples/physics/main.mjs
// The arrow keys push the ball and Space makes it jump. Shove the falling shapes onto the yellow pad.
import * as pc from 'rondo';

const PUSH = 120, JUMP = 50, MOST_SHAPES = 40, START = new pc.Vec3(-4, 0.5, 4);

const app = new pc.Application(document.getElementById('application'));
app.scene.ambientLight = new pc.Color(0.35, 0.38, 0.45);

/**
 * A shape that is drawn as it collides. Without a body it is a trigger volume.
 * @param {'box' | 'sphere' | 'capsule' | 'cylinder' | 'cone'} type @param {string} color @param {pc.Vec3} position
 * @param {pc.RigidBodyOptions} [body]
 */
function addShape(type, color, position, body, size = pc.Vec3.ONE) {
    const material = new pc.StandardMaterial();
    material.diffuse.fromString(color);
    material.update();

    const entity = new pc.Entity(type);
    entity.setPosition(position);
    entity.setLocalScale(size);
    entity.addComponent('render', { type, material });
    const halfExtents = size.clone().mulScalar(0.5), height = type === 'capsule' ? 2 : 1;
    entity.addComponent('collision', { type, halfExtents, height });
    if (body) entity.addComponent('rigidbody', body);
    app.root.addChild(entity);
    return entity;
}

addShape('box', '#4f7f5b', new pc.Vec3(0, -0.5, 0), { restitution: 0.5, friction: 1 }, new pc.Vec3(16, 1, 16));
const pad = addShape('box', '#ffd23f', new pc.Vec3(5, 0.05, -3), undefined, new pc.Vec3(3, 0.1, 3));
const player = addShape('sphere', '#f0603c', START, { type: 'dynamic', mass: 10, linearDamping: 0.7 });

const eye = new pc.Entity('camera');
eye.addComponent('camera', { clearColor: new pc.Color(0.1, 0.13, 0.2) });
eye.setPosition(0, 10, 17);
eye.lookAt(0, 0, 0);
app.root.addChild(eye);

const sun = new pc.Entity('sun');
sun.addComponent('light', { type: 'directional' });
sun.setEulerAngles(40, 30, 0);
app.root.addChild(sun);

const TYPES = /** @type {const} */ (['box', 'sphere', 'capsule', 'cylinder', 'cone']);
const COLORS = ['#5b8def', '#b07cf0', '#3cc9c0', '#e8e8e8', '#f08cb4'];

setInterval(() => {
    if (app.root.findByTag('prize').length >= MOST_SHAPES) return;
    const kind = Math.floor(Math.random() * TYPES.length);
    const position = new pc.Vec3(pc.math.random(-2, 2), 7, pc.math.random(-2, 2));
    const shape = addShape(TYPES[kind], COLORS[kind], position,
        { type: 'dynamic', restitution: 0.6, angularDamping: 0.5 });
    shape.tags.add('prize');
    shape.rigidbody?.applyTorqueImpulse(Math.random() / 2, 0, Math.random() / 2);
}, 250);

let score = 0;
pad.collision?.on('triggerenter', (visitor) => {
    if (!visitor.tags.has('prize')) return;
    visitor.destroy();
    console.log(`Score: ${++score}`);
});

/** From -1 to 1. @param {number} less @param {number} more */
const steer = (less, more) => Number(app.keyboard.isPressed(more)) - Number(app.keyboard.isPressed(less));

app.on('update', () => {
    const here = player.getPosition(), below = new pc.Vec3(0, -0.6, 0).add(here);
    player.rigidbody?.applyForce(PUSH * steer(pc.KEY_LEFT, pc.KEY_RIGHT), 0, PUSH * steer(pc.KEY_UP, pc.KEY_DOWN));
    if (app.keyboard.wasPressed(pc.KEY_SPACE) && app.systems.rigidbody.raycastFirst(here, below)) {
        player.rigidbody?.applyImpulse(0, JUMP, 0);
    }
    if (here.y < -10) player.rigidbody?.teleport(START);
    for (const prize of app.root.findByTag('prize')) {
        if (prize.getPosition().y < -10) prize.destroy();
    }
});

app.start();
