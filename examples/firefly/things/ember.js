// The built-in `collectible` takes the ember and counts it. This adds a chime, a note higher each time.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onDestroy: ({ score }) => ({
        commands: [
            { kind: 'playSound', assetId: 'ember', pitch: [2 / 3, 3 / 4, 8 / 9, 1, 4 / 3][score % 5] },
            { kind: 'burst', effect: 'sparks', scale: 0.7 },
        ],
    }),
});
