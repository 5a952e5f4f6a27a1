// Puts the hero out when hurt, and back at the last lantern while any hearts are left. The state is that place.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onStart: ({ entity: { x, y } }) => ({ state: { x, y } }),

    onEvent({ entity }, { event, payload }) {
        if (event === 'checkpoint') return { state: payload, commands: [{ kind: 'heal', amount: 4 }] };
        if (event === 'cleared') return { commands: [{ kind: 'heal', amount: 4 }] };
        if (event !== 'hurt' || entity.props.out) return;
        entity.props.out = true; // two thorns in one tick cost one heart
        after(50, 'revive');
        return {
            commands: [
                { kind: 'setProp', key: 'out', value: true },
                { kind: 'damage', amount: 1 },
                { kind: 'stopParticles' },
                { kind: 'burst', effect: 'sparks', scale: 1.6, count: 60 },
                { kind: 'playSound', assetId: 'hurt' },
                { kind: 'shakeCamera', amount: 0.4 },
                { kind: 'rumble' },
            ],
        };
    },

    /** @param {Input2d} input */
    revive({ entity, state }) {
        if (entity.health === 0) return { commands: [{ kind: 'emit', event: 'lost' }] };
        return {
            commands: [
                { kind: 'setProp', key: 'out', value: false },
                { kind: 'setPosition', ...state },
                { kind: 'emitParticles' },
                { kind: 'burst', effect: 'sparks', ...state },
                { kind: 'playSound', assetId: 'bud', pitch: 0.5 },
            ],
        };
    },
});
