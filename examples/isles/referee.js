// Celebrates the win, and keeps the best score in the player's saves. The state is that score.
/** @import { Hooks, Input3d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input3d>} */
({
    onStart() {
        return { commands: [{ kind: 'load', slot: 'record' }] };
    },

    onUpdate({ events, loaded, state }) {
        if (loaded) return { state: loaded[0].data?.score ?? 0 };
        const win = events.find((event) => event.kind === 'win');
        if (!win) return;
        every(4, 'confetti');
        const best = Math.max(win.score, state ?? 0);
        const text = `You reached the star with a score of ${win.score}. Your best is ${best}.`;
        return {
            commands: [
                { kind: 'hud', id: 'win', text, x: 640, y: 120, size: 32, align: 'center' },
                { kind: 'log', message: text },
                { kind: 'save', slot: 'record', data: { score: best } },
            ],
        };
    },

    /** @param {Input3d} input */
    confetti({ entity: { position }, random }) {
        const velocity = { x: 6 * random() - 3, y: 4 + 3 * random(), z: 6 * random() - 3 };
        return { commands: [{ kind: 'spawn', prefabId: 'spark', position, velocity }] };
    },
});
