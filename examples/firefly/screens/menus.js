// Runs every menu. A button only presses an action, so this is a table of what each action does.
/** @import { Command2d, Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    /** The actions that can be rebound. @type {Record<string, string>} */
    controls: { left: 'Left', right: 'Right', up: 'Up', down: 'Down', jump: 'Jump', dash: 'Dash' },

    onStart: () => ({ state: { lost: false }, commands: [{ kind: 'labelControls' }] }),

    onEvent({ entity, state }, { event, payload }) {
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
        if (event === 'controlLabel' && entity.props.inLevel && payload.name in this.controls)
            return { commands: [this.caption(payload.name, payload.label || '-')] };
    },

    /** @param {string} name @param {string} label @returns {Command2d} */
    caption(name, label) {
        return { kind: 'ui', id: `bind-${name}`, text: `${this.controls[name]}: ${label}` };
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
        if (action === 'bind') return [{ kind: 'rebind', name }, this.caption(name, 'press...')];
        return [];
    },
});
