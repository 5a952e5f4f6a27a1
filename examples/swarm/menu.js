// Pausing and starting again, for any player.
({
    onUpdate({ players, paused }) {
        const pressed = (action) => players.some((player) => player.justPressed.includes(action));
        if (pressed('respawn')) return { commands: [{ kind: 'restart' }] };
        if (pressed('quit')) return { commands: [{ kind: 'quit' }] };
        if (!pressed('pause')) return;
        return { commands: [{ kind: 'pause', paused: !paused }, { kind: 'ui', id: 'paused', visible: !paused }] };
    },
});
