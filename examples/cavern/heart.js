// Lit while the hero has at least this much health.
({ entity }) => {
    const lit = (world.get('hero')?.health ?? 0) >= entity.props.health;
    return { state: null, commands: [{ kind: 'setVisual', opacity: lit ? 1 : 0.15 }] };
};
