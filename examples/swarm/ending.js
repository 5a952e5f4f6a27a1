// Shows how the game ended, and keeps the best time in the player's saves. The state is that time, in seconds.
/** @import { Command2d, Hooks, Input2d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d<number>>} */
({
    onStart: () => ({ commands: [{ kind: 'load', slot: 'record' }] }),

    onUpdate: ({ loaded }) => loaded && { state: loaded[0].data?.seconds ?? null },

    onEvent({ state }, { event, payload }) {
        if (event !== 'over') return;
        const { won, wave, seconds, burnt } = payload, best = Math.min(seconds, state ?? Infinity);
        const clock = (/** @type {number} */ time) => `${Math.floor(time / 60)}:${String(time % 60).padStart(2, '0')}`;
        const verdict = won ? 'The swarm is gone' : 'Overrun';
        const tally = won ? `${burnt} burnt in ${clock(seconds)}. Your best is ${clock(best)}.`
            : `${burnt} burnt, as far as wave ${wave}.`;

        // The menu waits, so that a late dash does not press its button.
        after(60, 'showMenu');
        /** @type {Command2d[]} */
        const commands = [
            { kind: 'ui', id: 'verdict', text: verdict, color: won ? '#7dffc8' : '#ff6a7a' },
            { kind: 'ui', id: 'tally', text: tally },
            { kind: 'playSound', assetId: won ? 'won' : 'lost' },
            { kind: 'playMusic', assetId: 'calm', fadeTicks: 180 },
            { kind: 'log', message: `${verdict}: ${tally}` },
        ];
        if (!won) return { commands };
        every(14, 'firework');
        return { commands: [...commands, { kind: 'save', slot: 'record', data: { seconds: best } }] };
    },

    showMenu: () => ({ commands: [{ kind: 'ui', id: 'end', visible: true }] }),

    /** @param {Input2d} input */
    firework({ random }) {
        const effect = ['gift', 'arrival', 'blast'][Math.floor(3 * random())];
        return { commands: [{ kind: 'burst', effect, x: 80 * random() - 40, y: 44 * random() - 22 }] };
    },
});
