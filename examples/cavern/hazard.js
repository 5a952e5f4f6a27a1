// Hurts the hero on a touch. One with the tag "soft" is squashed if the hero lands on it.
/** @import { Hooks, Input2d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onContact({ entity }, { otherId, phase }) {
        const hero = world.get('hero');
        if (otherId !== hero?.id || phase === 'exit') return;
        const target = { entityId: hero.id };
        if (entity.tags.includes('soft') && hero.y > entity.y + 0.45) {
            return { commands: [{ kind: 'despawn', entityId: entity.id }, { kind: 'emit', event: 'bounce', target }] };
        }
        return { commands: [{ kind: 'emit', event: 'hurt', payload: 1, target }] };
    },

    onTriggerEnter({ entity }, { otherId }) {
        const target = { entityId: otherId };
        return { commands: [{ kind: 'emit', event: 'hurt', payload: entity.props.damage ?? 1, target }] };
    },
});
