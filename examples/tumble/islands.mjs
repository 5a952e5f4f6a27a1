// Islands, what grows on them, and the sky around them.
import { math, Vec3 } from 'rondo';
import { pick, show } from './common.mjs';

const kUndergrowth = ['tuft', 'tuft', 'tuft', 'daisies', 'daisies', 'pinks'];

/** A point so far from another, at so many hours of a clock whose 12 is ahead. */
const around = (/** @type {Vec3} */ centre, /** @type {number} */ distance, /** @type {number} */ hour) =>
    new Vec3(Math.sin(hour * Math.PI / 6), 0, -Math.cos(hour * Math.PI / 6)).mulScalar(distance).add(centre);

/** @param {string} model @param {Vec3} position */
const plant = (model, position, size = 1) => show(model, position, size * math.random(0.85, 1.2), math.random(0, 360));

/**
 * @param {Vec3} centre
 * @param {number} radius
 * @param {Record<string, number[]>} [border] The hours around its edge at which each kind of plant stands.
 */
export function island(centre, radius, border = {}) {
    const model = radius > 4 ? 'isle' : 'islet', ground = show(model, centre, radius);
    ground.tags.add('island');
    ground.addComponent('collision', { type: 'mesh', asset: ground.render?.asset, convexHull: true });
    ground.addComponent('rigidbody', { friction: 1 });

    for (const [kind, hours] of Object.entries(border))
        for (const hour of hours) plant(kind, around(centre, radius - 0.9, hour));
    for (let count = 0; count < 0.6 * radius ** 2; count++) {
        const place = around(centre, (radius - 0.5) * Math.random() ** 0.3, math.random(0, 12));
        const sprig = plant(pick(kUndergrowth), place);
        if (sprig.render) sprig.render.castShadows = false;
    }
}

/** Fills the distance on both sides of the course. @param {number} length */
export function backdrop(length) {
    for (let z = -10, side = 1; z > -length; z -= 13, side = -side) {
        const at = (/** @type {number} */ out, /** @type {number} */ up) =>
            new Vec3(side * out * math.random(1, 1.6), up * math.random(0.5, 1.5) - z / 50, z + math.random(-5, 5));
        const centre = at(30, pick([-9, -5, 3])), radius = math.random(2.5, 5);
        plant('islet', centre, 1.2 * radius);
        for (const hour of [0, 4, 8]) plant(pick(['cherry', 'maple', 'pine']), around(centre, radius / 2, hour));
        for (const place of [at(9, -15), at(42, -7)]) {
            const cloud = show('cloud', place, math.random(3.5, 6.5), math.random(-30, 30));
            if (cloud.render) cloud.render.castShadows = cloud.render.receiveShadows = false;
        }
        if (Math.random() < 0.25) plant('balloon', at(24, 3), 0.7);
    }
}
