// The dark that rises once a lantern wakes it. It hurries to stay in sight of the ground that the hero last stood on,
// and while the hero is out it sinks back to its `lair`, below the last lantern.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    /** From the middle of its picture up to its surface. */
    depth: 7.5,
    creep: 0.65, lead: 4.5,

    onStart: () => ({ state: { lair: null, footing: 0, beaten: false } }),

    onEvent({ state }, { event, payload }) {
        if (event === 'cleared') state.beaten = true;
        if (event !== 'checkpoint') return;
        const asleep = state.lair === null;
        state.lair = payload.y - 8;
        if (!asleep) return;
        return {
            commands: [{ kind: 'playSound', assetId: 'rumble' }, { kind: 'shakeCamera', amount: 0.3, seconds: 2 }],
        };
    },

    onUpdate({ entity, state }) {
        const hero = world.get('hero');
        if (!hero || state.lair === null) return;
        if (hero.props.out) state.footing = state.lair;
        else if (hero.grounded) state.footing = hero.y;
        const surface = entity.y + this.depth, hurry = 3 * (state.footing - this.lead - surface);
        const chase = surface < entity.props.summit ? Math.max(this.creep, hurry) : 0;
        const y = state.beaten ? -3 : hero.props.out ? 8 * (state.lair - surface) : chase;
        return { commands: [{ kind: 'setVelocity', x: 0, y }] };
    },
});
