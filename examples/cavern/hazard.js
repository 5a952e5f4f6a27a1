// Hurts the hero on a touch. One with the tag "soft" is squashed if the hero lands on it.
({
    onContact(input, { otherId, phase }) {
        if (otherId !== 'hero' || phase === 'exit') return;
        const { entity } = input;
        const hero = world.get('hero');
        if (!entity.tags.includes('soft') || !hero || hero.y < entity.y + 0.45) return this.sting(input);
        return {
            commands: [
                { kind: 'despawn', entityId: entity.id },
                { kind: 'emit', event: 'bounce', target: { entityId: 'hero' } },
            ],
        };
    },

    onTriggerEnter(input, { otherId }) {
        if (otherId === 'hero') return this.sting(input);
    },

    sting({ entity }) {
        const payload = { amount: entity.props.damage ?? 1 };
        return { commands: [{ kind: 'emit', event: 'hurt', payload, target: { entityId: 'hero' } }] };
    },
});
