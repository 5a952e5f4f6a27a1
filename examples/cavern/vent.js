// Lets off embers or bubbles along a line.
({
    onStart({ params }) {
        every(params.interval, 'puff');
    },

    puff({ entity, params, random }) {
        const x = entity.x + (random() - 0.5) * params.width;
        const drift = { velocityX: random() - 0.5, velocityY: 1 + 2 * random() };
        return { commands: [{ kind: 'spawn', prefabId: params.prefab, x, y: entity.y, ...drift }] };
    },
});
