// Lies on whatever the hero's ray found below, to show where a jump will land.
/** @import { Input3d, Script } from '../../types/behaviors.js' */
/** @satisfies {Script<Input3d>} */
(({ queries }) => {
    const [ray] = queries;
    const hero = world.get('hero');
    const position = { x: 0, y: -500, z: 0 }; // out of sight, over a gap
    if (hero && ray && 'position' in ray && ray.position) {
        position.x = hero.position.x + hero.velocity.x / 60;
        position.y = ray.position.y + 0.02;
        position.z = hero.position.z + hero.velocity.z / 60;
    }
    return { state: null, commands: [{ kind: 'setKinematicPose', position }] };
});
