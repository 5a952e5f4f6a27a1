// Takes knocks, remembers the last flag, and goes back to it after a fall or when health runs out.
/** @import { Hooks, Input3d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input3d>} */
({
    onStart({ entity }) {
        return { state: entity.position };
    },

    onTriggerEnter(_, { otherId }) {
        const flag = world.get(otherId);
        if (flag?.tags.includes('checkpoint')) return { state: { ...flag.position, x: flag.position.x - 1 } };
    },

    onContact(_, { otherId, phase }) {
        if (phase !== 'enter' || !world.get(otherId)?.tags.includes('hazard')) return;
        return { commands: [{ kind: 'damage', amount: 1 }, { kind: 'despawn', entityId: otherId }] };
    },

    onUpdate({ entity, state, justPressed }) {
        const { position } = entity;
        if (position.y < -12 || entity.health === 0 || justPressed.includes('respawn')) {
            return { commands: [{ kind: 'teleport', position: state }, { kind: 'heal', amount: 3 }] };
        }
        const ray = { origin: position, direction: { x: 0, y: -1, z: 0 }, maxDistance: 8 };
        return { commands: [{ kind: 'rayQuery', queryId: 'below', ...ray }] };
    },
});
