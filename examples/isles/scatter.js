// Fills the scene with prefabs, at the places that this entity's props list for each.
/** @import { Hooks, Input3d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input3d>} */
({
    onStart({ entity }) {
        const plan = /** @type {Record<string, number[][]>} */ (entity.props);
        return {
            commands: Object.entries(plan).flatMap(([prefabId, places]) =>
                places.map(([x, y, z]) => ({ kind: 'spawn', prefabId, position: { x, y, z } }))),
        };
    },
});
