// The script classes that are measured. This very file runs on both Rondo and PlayCanvas.
import { Script } from 'playcanvas';

/** Reads and writes a position, with a little arithmetic between. */
export class Fall extends Script {
    static scriptName = 'fall';
    vy = 0;
    bounce = 0.75;

    update(dt) {
        const at = this.entity.getLocalPosition();
        this.vy -= 9.81 * dt;
        let height = at.y + this.vy * dt;
        if (height < 0.35) {
            height = 0.35;
            this.vy *= -this.bounce;
        }
        this.entity.setLocalPosition(at.x, height, at.z);
    }
}

/** Leaves all the work to the engine. */
export class Rotator extends Script {
    static scriptName = 'rotator';

    update(dt) {
        this.entity.rotate(0, dt * 10, 0);
    }
}

/** Leaves the engine next to nothing: a plucked string of 256 masses, where a compiler beats an interpreter. */
export class Wave extends Script {
    static scriptName = 'wave';
    heights = new Float64Array(256);
    speeds = new Float64Array(256);

    update(dt) {
        const { heights, speeds } = this;
        const last = heights.length - 1;
        for (let i = 1; i < last; i++) speeds[i] += 900 * (heights[i - 1] - 2 * heights[i] + heights[i + 1]) * dt;
        for (let i = 1; i < last; i++) heights[i] += speeds[i] * dt;
        const at = this.entity.getLocalPosition();
        this.entity.setLocalPosition(at.x, heights[last >> 1], at.z);
    }
}
