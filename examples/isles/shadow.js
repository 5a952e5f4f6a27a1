// Lies on whatever the hero's ray found below, to show where a jump will land.
({ queries }) => {
    const hit = queries.find((query) => query.queryId === 'below');
    const { position: { x, z }, velocity } = world.get('hero');
    const position = { x: x + velocity.x / 60, y: hit?.position ? hit.position.y + 0.02 : -500, z: z + velocity.z / 60 };
    return { state: null, commands: [{ kind: 'setKinematicPose', position }] };
};
