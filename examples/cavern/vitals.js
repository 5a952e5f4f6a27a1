// Takes the harm that hazards send, is a ghost for a second after each hit, and starts over when health runs out.
/** @import { Hooks, Input2d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onStart({ entity }) {
        return { state: { home: { x: entity.x, y: entity.y }, safe: false } };
    },

    onEvent({ entity, state }, { event, entityId, payload }) {
        if (event === 'died' && entityId === entity.id) {
            return { commands: [{ kind: 'setPosition', ...state.home }, { kind: 'heal', amount: 3 }] };
        }
        if (event === 'bounce') return { commands: [{ kind: 'setVelocity', x: entity.velocityX, y: 13 }] };
        if (event !== 'hurt' || (state.safe && Number(payload) < 3)) return; // lava spares nobody
        after(60, 'recover');
        return {
            state: { ...state, safe: true },
            commands: [{ kind: 'damage', amount: Number(payload) }, { kind: 'setVisual', opacity: 0.45 }],
        };
    },

    /** @param {Input2d} input */
    recover({ state }) {
        return { state: { ...state, safe: false }, commands: [{ kind: 'setVisual', opacity: 1 }] };
    },
});
