// Fires across the causeway while the hero is near.
({
    onStart({ params }) {
        every(params.interval, 'fire');
    },

    fire({ entity: { position }, params }) {
        if (world.query({ tag: 'hero', near: position, radius: 18 }).length === 0) return;
        return { commands: [{ kind: 'spawn', prefabId: 'ball', position, velocity: params.velocity }] };
    },
});
