// What a hive leaves behind. It drifts to the nearest ship, faster the nearer that is.
({
    onUpdate({ entity }) {
        const gap = (ship) => Math.hypot(ship.x - entity.x, ship.y - entity.y);
        const [ship] = world.query({ tag: 'ship' }).map((id) => world.get(id)).sort((a, b) => gap(a) - gap(b));
        if (!ship) return;
        if (gap(ship) < 1.2) {
            return { commands: [
                { kind: 'emit', event: 'gift' },
                { kind: 'playSound', assetId: 'gift' },
                { kind: 'burst', effect: 'gift' },
                { kind: 'despawn', entityId: entity.id },
            ] };
        }
        const pull = 1 + 40 / gap(ship) ** 2;
        return { commands: [{ kind: 'setVelocity', x: pull * (ship.x - entity.x) / 3, y: pull * (ship.y - entity.y) / 3 }] };
    },
});
