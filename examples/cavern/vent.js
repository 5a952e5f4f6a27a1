// Lets off embers or bubbles along a line.
/** @import { Hooks, Input2d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d<any, any>>} */
({
    onStart({ params }) {
        every(params.interval, 'puff');
    },

    /** @param {Input2d<any, any>} input */
    puff({ entity, params, random }) {
        const x = entity.x + (random() - 0.5) * params.width;
        const drift = { velocityX: random() - 0.5, velocityY: 1 + 2 * random() };
        return { commands: [{ kind: 'spawn', prefabId: params.prefab, x, y: entity.y, ...drift }] };
    },
});
