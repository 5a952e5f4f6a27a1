// A whole game in one module, set up as a standalone PlayCanvas program is: rondo run examples/standalone/main.mjs
// The arrow keys or a gamepad roll the ball, Space jumps, and a click drops a coin.
import * as pc from 'rondo';

const HALF_FIELD = 6, PUSH = 18, DRAG = 2, GRAVITY = 20, JUMP = 8;

const canvas = document.getElementById('application');
const app = new pc.Application(canvas);
app.scene.ambientLight = new pc.Color(0.35, 0.38, 0.45);

/** @param {string} color */
function paint(color) {
    const material = new pc.StandardMaterial();
    material.diffuse.fromString(color);
    material.gloss = 0.6;
    material.update();
    return material;
}

/** @param {string} name @param {pc.RenderOptions} look */
function addShape(name, look) {
    const entity = new pc.Entity(name);
    entity.addComponent('render', look);
    app.root.addChild(entity);
    return entity;
}

const field = addShape('field', { type: 'plane', material: paint('#4f7f5b') });
field.setLocalScale(2 * HALF_FIELD + 1, 1, 2 * HALF_FIELD + 1);
const ball = addShape('ball', { type: 'sphere', material: paint('#f0603c') });
ball.setPosition(0, 0.5, 0);

const eye = new pc.Entity('camera');
const camera = eye.addComponent('camera', { clearColor: new pc.Color(0.1, 0.13, 0.2) });
eye.setPosition(0, 9, 13);
eye.lookAt(0, -1, 0);
app.root.addChild(eye);

const sun = new pc.Entity('sun');
sun.addComponent('light', { type: 'directional' });
sun.setEulerAngles(40, 30, 0);
app.root.addChild(sun);

const gold = paint('#ffd23f');

/** @param {number} x @param {number} z */
function addCoin(x, z) {
    const coin = addShape('coin', { type: 'cylinder', material: gold });
    coin.tags.add('coin');
    coin.setPosition(x, 0.6, z);
    coin.setLocalScale(0.7, 0.1, 0.7);
    coin.setEulerAngles(90, 360 * Math.random(), 0);
}

for (let i = 0; i < 10; i++) addCoin(4.5 * Math.cos(i * Math.PI / 5), 4.5 * Math.sin(i * Math.PI / 5));

app.mouse.on(pc.EVENT_MOUSEDOWN, ({ x, y }) => {
    const from = eye.getPosition(), along = camera.screenToWorld(x, y, 1).sub(from);
    if (along.y < 0) addCoin(from.x - along.x * from.y / along.y, from.z - along.z * from.y / along.y);
});

/** From -1 to 1. @param {number} less @param {number} more @param {number} stick */
function steer(less, more, stick) {
    const keys = Number(app.keyboard.isPressed(more)) - Number(app.keyboard.isPressed(less));
    return keys || app.gamepads.getAxis(pc.PAD_1, stick);
}

const velocity = new pc.Vec3();
let score = 0;

app.on('update', (dt) => {
    const { x, y, z } = ball.getPosition();
    velocity.x += (PUSH * steer(pc.KEY_LEFT, pc.KEY_RIGHT, pc.PAD_L_STICK_X) - DRAG * velocity.x) * dt;
    velocity.z += (PUSH * steer(pc.KEY_UP, pc.KEY_DOWN, pc.PAD_L_STICK_Y) - DRAG * velocity.z) * dt;
    const jumps = app.keyboard.wasPressed(pc.KEY_SPACE) || app.gamepads.wasPressed(pc.PAD_1, pc.PAD_FACE_1);
    velocity.y = y > 0.5 ? velocity.y - GRAVITY * dt : jumps ? JUMP : 0;
    ball.setPosition(
        pc.math.clamp(x + velocity.x * dt, -HALF_FIELD, HALF_FIELD),
        Math.max(y + velocity.y * dt, 0.5),
        pc.math.clamp(z + velocity.z * dt, -HALF_FIELD, HALF_FIELD));

    for (const coin of app.root.findByTag('coin')) {
        coin.rotate(0, 120 * dt, 0);
        if (coin.getPosition().distance(ball.getPosition()) > 0.85) continue;
        coin.destroy();
        console.log(`Coins: ${++score}`);
    }
});

app.start();
