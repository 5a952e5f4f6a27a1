// What a hive leaves behind. It drifts to the nearest ship, faster the nearer that is.
/** @import { Hooks, Input2d, Vector2 } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onUpdate({ entity }) {
        const gap = (/** @type {Vector2} */ ship) => Math.hypot(ship.x - entity.x, ship.y - entity.y);
        const ships = ['blue', 'gold'].flatMap((id) => world.get(id) ?? []);
        const [ship] = ships.sort((a, b) => gap(a) - gap(b));
        if (!ship) return { commands: [{ kind: 'despawn', entityId: entity.id }] };
        if (gap(ship) > 1.2) {
            const pull = 0.5 + 20 / gap(ship) ** 2, x = pull * (ship.x - entity.x), y = pull * (ship.y - entity.y);
            return { commands: [{ kind: 'setVelocity', x, y }] };
        }
        return {
            commands: [
                { kind: 'emit', event: 'gift' },
                { kind: 'playSound', assetId: 'gift' },
                { kind: 'burst', effect: 'gift' },
                {
                    kind: 'hud', id: 'gift', text: 'Shield and tether up', position: [entity.x, entity.y + 2, 0],
                    size: 20, color: '#7dffc8', outline: '#0b0820', seconds: 1.4, rise: 40,
                },
                { kind: 'despawn', entityId: entity.id },
            ],
        };
    },
});
