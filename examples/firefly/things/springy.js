// Gives way when the hero bounces on it. One that has the tag "frail" does not spring back.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onEvent({ entity: { id, props, tags } }, { event }) {
        if (event !== 'trodden') return;
        after(14, 'settle');
        return {
            commands: [
                tags.includes('frail') ? { kind: 'despawn', entityId: id } : { kind: 'playAnimation', clip: 'trodden' },
                { kind: 'burst', effect: 'petals', tint: props.color },
                { kind: 'playSound', assetId: props.sound },
                { kind: 'shakeCamera', amount: 0.1, seconds: 0.15 },
            ],
        };
    },

    settle: () => ({ commands: [{ kind: 'playAnimation', clip: 'rest' }] }),
});
