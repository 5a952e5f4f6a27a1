// Lit while the hero has at least this much health.
/** @import { Input3d, Script } from '../../types/behaviors.js' */
/** @satisfies {Script<Input3d>} */
(({ entity }) => {
    const lit = (world.get('hero')?.health ?? 0) >= Number(entity.props.health);
    return { state: null, commands: [{ kind: 'setVisual', opacity: lit ? 1 : 0.15 }] };
});
