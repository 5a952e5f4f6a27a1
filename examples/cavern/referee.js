// Celebrates the win, and keeps the best time in the player's saves. The state is that time, in seconds.
/** @import { Command2d, Hooks, Input2d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onStart() {
        return { commands: [{ kind: 'load', slot: 'record' }] };
    },

    onUpdate({ tick, events, loaded, state }) {
        if (loaded) return { state: loaded[0].data?.seconds ?? null };
        if (!events.some((event) => event.kind === 'win')) return;
        every(12, 'firework');
        const seconds = Math.round(tick / 6) / 10;
        const best = Math.min(seconds, state ?? Infinity);
        const text = `You found the Great Pearl in ${seconds} s. Your best is ${best} s.`;
        return {
            commands: [
                { kind: 'hud', id: 'win', text, x: 640, y: 120, size: 32, align: 'center' },
                { kind: 'log', message: text },
                { kind: 'save', slot: 'record', data: { seconds: best } },
            ],
        };
    },

    /** @param {Input2d} input */
    firework({ random }) {
        const x = 26 * random() - 13, y = 12 * random() - 5;
        /** @type {(angle: number) => Command2d} */
        const spark = (angle) => (
            { kind: 'spawn', prefabId: 'spark', x, y, velocityX: 6 * Math.cos(angle), velocityY: 6 * Math.sin(angle) });
        return { commands: Array.from({ length: 12 }, (_, i) => spark(i * Math.PI / 6)) };
    },
});
