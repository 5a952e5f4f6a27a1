// Fires across the causeway while the hero is near.
/** @import { Hooks, Input3d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input3d<any, any>>} */
({
    onStart({ params }) {
        every(params.interval, 'fire');
    },

    /** @param {Input3d<any, any>} input */
    fire({ entity: { position }, params }) {
        if (world.query({ tag: 'hero', near: position, radius: 18 }).length === 0) return;
        return { commands: [{ kind: 'spawn', prefabId: 'ball', position, velocity: params.velocity }] };
    },
});
