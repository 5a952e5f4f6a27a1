// Counts the coins, and ends the game when all are taken.
/** @import { Command2d, Hooks, Input2d } from 'rondo/behaviors' */
/** @satisfies {Hooks<Input2d>} */
({
    onStart() {
        return { state: { taken: 0, total: world.query({ tag: 'coin' }).length } };
    },

    onUpdate({ events, justPressed, state }) {
        if (justPressed.includes('restart')) return { commands: [{ kind: 'restart' }] };

        /** @type {Command2d[]} */
        const commands = [];
        for (const event of events) {
            if (event.kind !== 'collected') continue;
            const hero = world.get(event.byId);
            state.taken++;
            commands.push(
                { kind: 'playSound', assetId: 'pickup' },
                { kind: 'burst', effect: 'sparkle', x: hero?.x, y: hero?.y },
                { kind: 'ui', id: 'help', visible: false });
            if (state.taken === state.total)
                commands.push({ kind: 'playSound', assetId: 'win' }, { kind: 'ui', id: 'won', visible: true });
        }
        commands.push({ kind: 'ui', id: 'score', text: `Coins ${state.taken} / ${state.total}` });
        return { state, commands };
    },
});
