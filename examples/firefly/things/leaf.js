// Trembles under the hero, and crumbles. Another grows in its place.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onContact({ state }) {
        if (state) return;
        after(30, 'crumble');
        return { state: 'trembling', commands: [{ kind: 'playAnimation', clip: 'tremble' }] };
    },

    /** @param {Input2d} input */
    crumble: ({ entity: { id, x, y } }) => ({
        commands: [
            { kind: 'despawn', entityId: id },
            { kind: 'spawn', prefabId: 'shoot', x, y },
            { kind: 'burst', effect: 'petals', tint: '#f58b3c' },
            { kind: 'playSound', assetId: 'crumble' },
        ],
    }),
});
