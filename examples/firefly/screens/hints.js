// Shows each hint as the hero comes near. In a hint, {jump} stands for whatever the player has bound to that action.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onStart: () => ({
        state: { left: 'A', right: 'D', up: 'W', jump: 'Space', dash: 'X', pause: 'Escape' },
        commands: [{ kind: 'labelControls' }],
    }),

    onEvent({ state }, { event, payload }) {
        if (event === 'controlLabel' && payload.label) state[payload.name] = payload.label;
    },

    onUpdate({ entity, state }) {
        const hero = world.get('hero') ?? entity;
        /** @type {{ x: number, y: number, text: string }[]} */
        const hints = entity.props.hints;
        return {
            commands: hints.map(({ x, y, text }, index) => {
                const opacity = Math.max(0, Math.min((10 - Math.hypot(hero.x - x, hero.y - y)) / 2, 1));
                const shown = opacity ? text.replace(/{(\w+)}/g, (_all, action) => `[${state[action]}]`) : '';
                return { kind: 'hud', id: `hint${index}`, text: shown, position: [x, y], opacity };
            }),
        };
    },
});
