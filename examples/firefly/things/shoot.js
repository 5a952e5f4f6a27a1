// Becomes a leaf at the end of its lifetime.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onDestroy: ({ entity: { x, y } }) => ({ commands: [{ kind: 'spawn', prefabId: 'leaf', x, y }] }),
});
