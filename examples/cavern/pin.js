// Keeps to a place on another entity, leaning the way that it goes, and ends when it does.
/** @import { Input2d, Script } from '../../types/behaviors.js' */
/** @satisfies {Script<Input2d>} */
(({ entity }) => {
    const { on, x, y } = /** @type {{ on: string, x: number, y: number }} */ (entity.props);
    const owner = world.get(on);
    if (!owner) return { state: null, commands: [{ kind: 'despawn', entityId: entity.id }] };
    // `world` shows where the owner was as the tick began, so aim a tick ahead.
    const place = {
        x: owner.x + owner.velocityX / 60 + x + 0.1 * Math.sign(owner.velocityX),
        y: owner.y + owner.velocityY / 60 + y,
    };
    return { state: null, commands: [{ kind: 'setPosition', ...place }] };
});
