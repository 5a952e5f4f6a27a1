// Glints until it is collected, then bursts into sparks.
/** @import { Command2d, Hooks, Input2d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onUpdate({ tick, entity }) {
        const size = 1 + 0.1 * Math.sin(tick / 9 + entity.x);
        return { commands: [{ kind: 'setVisual', scaleX: size, scaleY: size }] };
    },

    onDestroy({ entity: { x, y } }) {
        /** @type {(angle: number) => Command2d} */
        const spark = (angle) => (
            { kind: 'spawn', prefabId: 'spark', x, y, velocityX: 4 * Math.cos(angle), velocityY: 4 * Math.sin(angle) });
        return { commands: [0, 1, 2, 3, 4, 5, 6, 7].map((i) => spark(i * Math.PI / 4)) };
    },
});
