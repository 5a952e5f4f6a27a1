// Runs every menu. A button only presses an action, so this is a table of what each action does.
/** @import { Command2d, Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onStart: () => ({ state: { lost: false }, commands: [{ kind: 'labelControls' }] }),

    onEvent({ state }, { event, payload }) {
        if (event === 'lost') {
            state.lost = true;
            return {
                commands: [
                    { kind: 'ui', id: 'lost', visible: true },
                    { kind: 'stopMusic', fadeTicks: 30 },
                    { kind: 'playSound', assetId: 'lose' },
                ],
            };
        }
        if (event === 'controlLabel' && ['left', 'right', 'up', 'down', 'jump', 'dash'].includes(payload.name))
            return { commands: [{ kind: 'ui', id: `bind-${payload.name}`, text: payload.label || '-' }] };
    },

    onUpdate(input) {
        const commands = input.justPressed.flatMap((action) => this.respond(input, ...action.split('-')));
        if (commands.length > 0) return { commands: [...commands, { kind: 'playSound', assetId: 'click', bus: 'ui' }] };
    },

    /** @param {Input2d} input @returns {Command2d[]} */
    respond({ entity, paused, state }, action = '', name = '') {
        if (!entity.props.inLevel) {
            if (action === 'play') return [{ kind: 'sceneTransition', sceneId: 'glade' }];
            if (action === 'quit') return [{ kind: 'quit' }];
            if (action === 'leave') return [{ kind: 'restart' }];
            return [];
        }
        if (action === 'pause' && !state.lost)
            return [{ kind: 'pause', paused: !paused }, { kind: 'ui', id: 'paused', visible: !paused }];
        if (!paused && !state.lost) return [];
        if (action === 'retry') return [{ kind: 'restart', scope: 'scene' }];
        if (action === 'leave') return [{ kind: 'restart' }];
        if (action === 'unbind') return [{ kind: 'resetControls' }];
        if (action === 'bind') return [{ kind: 'rebind', name }, { kind: 'ui', id: `bind-${name}`, text: 'Press...' }];
        return [];
    },
});
