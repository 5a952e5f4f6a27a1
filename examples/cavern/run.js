// Runs and jumps. The state counts down the ticks in which a jump is still allowed after leaving the ground.
/** @import { Hooks, Input2d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d<any, any>>} */
({
    onUpdate({ entity, pressed, justPressed, params, state }) {
        const grace = entity.touching.down ? 6 : Math.max((state ?? 0) - 1, 0);
        const jumps = grace > 0 && justPressed.includes('jump');
        const way = Number(pressed.includes('right')) - Number(pressed.includes('left'));
        let y = jumps ? params.jumpSpeed : entity.velocityY;
        if (y > 0 && !pressed.includes('jump')) y *= 0.85; // a tap is a short hop
        const stretch = 1 + Math.min(Math.abs(y) / 70, 0.2);
        return {
            state: jumps ? 0 : grace,
            commands: [
                { kind: 'setVelocity', x: way * params.speed, y },
                { kind: 'setVisual', scaleX: 1 / stretch, scaleY: stretch },
            ],
        };
    },
});
