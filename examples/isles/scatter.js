// Fills the scene with prefabs, at the places that this entity's props list for each.
({
    onStart({ entity }) {
        const commands = Object.entries(entity.props).flatMap(([prefabId, places]) =>
            places.map(([x, y, z]) => ({ kind: 'spawn', prefabId, position: { x, y, z } })));
        return { commands };
    },
});
