/* global every */
({
    onStart() {
        every(25, 'ring');
        return { state: { rings: 0 } };
    },
    ring: ({ state }) => ({
        state: { rings: state.rings + 1 },
        commands: [{ kind: 'hud', id: 'rings', text: `${state.rings + 1} rings`, x: 8, y: 8 }],
    }),
});
