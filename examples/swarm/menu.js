// Beginning, pausing and starting again, for any player. The state is whether the game is over.
/** @import { Hooks, Input2d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d<boolean>>} */
({
    onEvent: (_input, { event }) => (event === 'over' ? { state: true } : undefined),

    onUpdate({ players, paused, sceneId, state: isOver }) {
        const pressed = (/** @type {string} */ action) => players.some((it) => it.justPressed.includes(action));
        const isInMenu = sceneId === 'title' || paused || isOver;
        if (isInMenu && pressed('start')) return { commands: [{ kind: 'sceneTransition', sceneId: 'arena' }] };
        if (isInMenu && pressed('quit')) return { commands: [{ kind: 'quit' }] };
        if (!pressed('pause') || sceneId === 'title' || isOver) return;
        return { commands: [{ kind: 'pause', paused: !paused }, { kind: 'ui', id: 'paused', visible: !paused }] };
    },
});
