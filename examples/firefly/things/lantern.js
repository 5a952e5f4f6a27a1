// Lights at a touch, and tells everyone with the event that its props name. The state is the tick at which it did.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onTriggerEnter({ entity: { x, y, props }, state, tick }) {
        if (state !== null) return;
        every(2, 'flicker');
        return {
            state: tick,
            commands: [
                { kind: 'emit', event: props.event, payload: { x, y: y - 1 } },
                { kind: 'playAnimation', clip: 'lit' },
                { kind: 'setSprite', glow: 0.5 },
                { kind: 'emitParticles', emitter: 'halo' },
                { kind: 'emitParticles', emitter: 'fireflies' },
                { kind: 'burst', effect: 'sparks', scale: props.flare, count: 40 * props.flare },
                { kind: 'playSound', assetId: props.sound },
            ],
        };
    },

    /** @param {Input2d} input */
    flicker({ state, tick }) {
        const flare = 2 * Math.exp((state - tick) / 20), waver = 0.06 * (Math.sin(tick / 5) + Math.sin(tick / 13));
        return { commands: [{ kind: 'setLight', intensity: 1.5 + flare + waver }] };
    },
});
