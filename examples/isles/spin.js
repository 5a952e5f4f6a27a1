// Turns about Y.
/** @import { Input3d, Script } from '../../types/behaviors.js' */
/** @satisfies {Script<Input3d<any, any>>} */
(({ tick, params }) => {
    const half = Math.PI * params.turns * tick / 60;
    return { state: null, commands: [{ kind: 'setVisual', rotation: [0, Math.sin(half), 0, Math.cos(half)] }] };
});
