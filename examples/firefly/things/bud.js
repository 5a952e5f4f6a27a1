// Gives a spent hero the dash back, and then shuts for a while.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onUpdate({ entity, state }) {
        const hero = world.get('hero');
        if (state === 'shut' || !hero?.props.spent || Math.hypot(hero.x - entity.x, hero.y - entity.y) > 1.5) return;
        after(120, 'open');
        return {
            state: 'shut',
            commands: [
                { kind: 'emit', event: 'recharge' },
                { kind: 'playAnimation', clip: 'shut' },
                { kind: 'burst', effect: 'petals', tint: '#7df5d0' },
                { kind: 'playSound', assetId: 'bud' },
            ],
        };
    },

    open: () => ({ state: 'open', commands: [{ kind: 'playAnimation', clip: 'open' }] }),
});
