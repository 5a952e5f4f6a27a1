// Keeps a level's tally and shows it. When the beacon is lit, it saves the tally and goes on to the next level.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onStart: ({ entity, score }) => ({
        state: { ticks: 0, clearedAt: null, scoreBefore: score, total: world.query({ tag: 'ember' }).length },
        commands: [{ kind: 'ui', id: 'banner', text: entity.props.name }],
    }),

    onEvent({ sceneId, score, state }, { event }) {
        if (event !== 'cleared') return;
        state.clearedAt = state.ticks;
        after(180, 'leave');
        const data = { embers: score - state.scoreBefore, total: state.total, seconds: Math.floor(state.ticks / 60) };
        return {
            commands: [
                { kind: 'save', slot: sceneId, data },
                { kind: 'ui', id: 'banner', text: 'The beacon burns!', color: '#ffc857' },
                { kind: 'setCamera', zoom: 1.33 },
                { kind: 'stopMusic', fadeTicks: 150 },
            ],
        };
    },

    onUpdate({ score, state }) {
        const hearts = world.get('hero')?.health ?? 0, ticks = state.ticks++;
        const banner = Math.max(0, Math.min((150 - ticks + (state.clearedAt ?? 0)) / 30, 1));
        const dusk = Math.max(0, 1 - ticks / 30, (ticks - (state.clearedAt ?? Infinity) - 150) / 30);
        return {
            commands: [
                { kind: 'ui', id: 'hearts', text: '♥'.repeat(hearts).padEnd(4, '♡') },
                { kind: 'ui', id: 'embers', text: `♦ ${score - state.scoreBefore}/${state.total}` },
                { kind: 'ui', id: 'clock', text: `${Math.floor((state.clearedAt ?? ticks) / 60)} s` },
                { kind: 'ui', id: 'banner', opacity: banner },
                { kind: 'ui', id: 'curtain', opacity: Math.min(dusk, 1) },
            ],
        };
    },

    /** @param {Input2d} input */
    leave: ({ entity }) => ({ commands: [{ kind: 'sceneTransition', sceneId: entity.props.next }] }),
});
