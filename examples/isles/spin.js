// Turns about Y.
({ tick, params }) => {
    const half = Math.PI * params.turns * tick / 60;
    return { state: null, commands: [{ kind: 'setVisual', rotation: [0, Math.sin(half), 0, Math.cos(half)] }] };
};
