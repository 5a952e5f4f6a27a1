// Runs and jumps. Each tick it is given its entity and its state, and returns its new state and commands.
/** @import { Command2d, Hooks, Input2d } from 'rondo/behaviors' */
/** @satisfies {Hooks<Input2d<any, any>>} */
({
    onStart({ entity }) {
        return { state: { home: { x: entity.x, y: entity.y }, ticksInAir: 0 } };
    },

    onUpdate({ entity, pressed, justPressed, params, state }) {
        if (entity.y < -3) {
            return { commands: [
                { kind: 'setPosition', ...state.home },
                { kind: 'setVelocity', x: 0, y: 0 },
                { kind: 'playSound', assetId: 'fall' },
            ] };
        }

        // A jump still works for a moment after running off an edge.
        state.ticksInAir = entity.touching.down ? 0 : state.ticksInAir + 1;
        const jumps = justPressed.includes('jump') && state.ticksInAir < 6 && entity.velocityY <= 0;
        const way = Number(pressed.includes('right')) - Number(pressed.includes('left'));
        let y = jumps ? params.jumpSpeed : entity.velocityY;
        if (y > 0 && !pressed.includes('jump')) y *= 0.85; // a tap is a short hop

        /** @type {Command2d[]} */
        const commands = [
            { kind: 'setVelocity', x: way * params.speed, y },
            { kind: 'playAnimation', clip: !entity.touching.down ? 'jump' : way ? 'run' : 'stand' },
        ];
        if (jumps) commands.push({ kind: 'playSound', assetId: 'jump' });
        return { state, commands };
    },
});
