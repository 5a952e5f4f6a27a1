import { Script, Vec3 } from 'rondo';

/** @import { Entity } from 'rondo' */

const kLanterns = [[-1.5, -1.9], [4.2, -1.4], [-4.5, 1.2], [1.55, 0.45]];
const kGarlands = [
    [new Vec3(-3.5, 2.7, -1.5), new Vec3(-0.3, 3.3, -3.8)],
    [new Vec3(-0.3, 2.8, -3.8), new Vec3(2.7, 2.8, -3.8)],
];

/** Sets out copies of three entities, which are then switched off. */
export class Gardener extends Script {
    static scriptName = 'gardener';

    /**
     * @attribute
     * @type {Entity | null}
     */
    fern = null;

    /**
     * @attribute
     * @type {Entity | null}
     */
    lantern = null;

    /**
     * @attribute
     * @type {Entity | null}
     */
    bulb = null;

    initialize() {
        const { fern, lantern, bulb } = this;
        if (!fern || !lantern || !bulb) return;
        for (const [x, z] of kLanterns) this.copy(lantern, new Vec3(x, 0, z));
        for (const [from, to] of kGarlands) this.hangGarland(bulb, from, to);
        this.plantBorder(fern);
        for (const pattern of [fern, lantern, bulb]) pattern.enabled = false;
    }

    /**
     * @param {Entity} pattern
     * @param {Vec3} position
     */
    copy(pattern, position) {
        const entity = pattern.clone();
        this.entity.addChild(entity);
        entity.setPosition(position);
        return entity;
    }

    /**
     * @param {Entity} bulb
     * @param {Vec3} from
     * @param {Vec3} to
     */
    hangGarland(bulb, from, to) {
        for (let place = 1; place < 14; place++) {
            const share = place / 14, position = new Vec3().lerp(from, to, share);
            position.y -= 2 * share * (1 - share);
            this.copy(bulb, position);
        }
    }

    /** @param {Entity} pattern */
    plantBorder(pattern) {
        for (let count = 0; count < 110; count++) {
            const angle = 2 * Math.PI * Math.random(), radius = 5.6 + 2.4 * Math.random() ** 2;
            const position = new Vec3(radius * Math.sin(angle), -0.05, 0.6 + radius * Math.cos(angle));
            const blocksGateOrView = Math.abs(position.x - 1.2) < 1.7 || (position.z > 0 && Math.abs(position.x) < 2.8);
            if (blocksGateOrView) continue;
            const fern = this.copy(pattern, position), size = 0.8 + 0.7 * Math.random();
            fern.setEulerAngles(0, 360 * Math.random(), 0);
            fern.setLocalScale(size, size, size);
        }
    }
}
