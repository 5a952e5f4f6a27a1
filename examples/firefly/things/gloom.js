// The dark that rises once a lantern wakes it. It hurries when far behind, and sinks back whenever the hero is out.
// The state is the height to which it sinks, until it is beaten.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onEvent({ state }, { event, payload }) {
        if (event === 'cleared') return { state: 'beaten' };
        if (event !== 'checkpoint') return;
        if (state !== null) return { state: payload.y - 8 };
        return {
            state: payload.y - 8,
            commands: [{ kind: 'playSound', assetId: 'rumble' }, { kind: 'shakeCamera', amount: 0.3, seconds: 2 }],
        };
    },

    onUpdate({ entity, state }) {
        const hero = world.get('hero');
        if (!hero || state === null) return;
        const surface = entity.y + 7.5, chase = surface < entity.props.summit ? Math.max(1, hero.y - surface - 6) : 0;
        const y = state === 'beaten' ? -3 : hero.props.out ? 8 * (state - surface) : chase;
        return { commands: [{ kind: 'setVelocity', x: 0, y }] };
    },
});
