({ state, pressed }) => {
    const heat = (state ?? 0) * 0.99 + (pressed.includes('fire') ? 1 : 0);
    return { state: heat, commands: [] };
};
