// Runs, jumps, dashes and kicks off walls. It emits what it does, and leaves the show to looks.js.
// Speeds are in tiles a second, and what changes them is per tick.
/** @import { Command2d, Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    speed: 8, grip: 1.3, airGrip: 0.9,
    gravity: 0.82, fastestFall: 19, slide: 3.5,
    jumpSpeed: 18.5, kickSpeed: 9,
    dashSpeed: 22, dashTicks: 10,
    /** A jump still counts for so many ticks after leaving a ledge or a wall, or before landing. */
    mercy: 6,

    onStart: () => ({
        state: { facing: 1, footing: 0, wall: 0, wish: 0, kicking: 0, dashing: 0, jumping: false, spent: false },
    }),

    onEvent({ state }, { event }) {
        if (event === 'recharge') state.spent = false;
    },

    // What has the prop `bounce` throws the hero up, but if it also `hurts`, then only from above.
    onTriggerEnter({ entity, state }, { otherId }) {
        const other = world.get(otherId);
        if (!other || entity.props.out) return;
        const { bounce, hurts } = other.props;
        if (hurts && !(bounce && entity.y > other.y + 0.2)) return { commands: [{ kind: 'emit', event: 'hurt' }] };
        if (!bounce) return;
        Object.assign(state, { footing: 0, dashing: 0, jumping: false, spent: false });
        entity.velocityY = bounce; // onUpdate comes next, and has the same input
        return { commands: [{ kind: 'emit', event: 'trodden', target: { entityId: otherId } }] };
    },

    onUpdate(input) {
        const { entity, state } = input;
        if (entity.props.out) return { commands: [{ kind: 'setVelocity', x: 0, y: 0 }] };
        this.remember(input);
        const deed = this.dash(input) ?? this.jump(input);
        if (state.dashing === 1) this.brake(input);
        if (!state.dashing) this.steer(input);
        return {
            commands: [
                { kind: 'setVelocity', x: entity.velocityX, y: entity.velocityY },
                { kind: 'setVisual', flipX: state.facing < 0 },
                { kind: 'setProp', key: 'dashing', value: state.dashing > 0 },
                { kind: 'setProp', key: 'spent', value: state.spent },
                ...deed ? [deed] : [],
            ],
        };
    },

    /** -1, 0 or 1. @type {(pressed: string[], less: string, more: string) => number} */
    axis: (pressed, less, more) => Number(pressed.includes(more)) - Number(pressed.includes(less)),

    /** @param {Input2d} input */
    remember({ entity: { touching, velocityY, props }, justPressed, state }) {
        for (const timer of ['footing', 'wish', 'kicking', 'dashing']) state[timer] = Math.max(state[timer] - 1, 0);
        if (justPressed.includes('jump')) state.wish = this.mercy;
        const wall = props.canKick ? Number(touching.right) - Number(touching.left) : 0;
        if (touching.down && velocityY <= 0) Object.assign(state, { footing: this.mercy, wall: 0 });
        else if (wall) Object.assign(state, { footing: this.mercy, wall });
        if (touching.down && !state.dashing) state.spent = false;
    },

    /** @param {Input2d} input @returns {Command2d | undefined} */
    dash({ entity, pressed, justPressed, state }) {
        if (!justPressed.includes('dash') || !entity.props.canDash || state.spent) return;
        const y = this.axis(pressed, 'down', 'up'), x = this.axis(pressed, 'left', 'right') || (y ? 0 : state.facing);
        entity.velocityX = this.dashSpeed * x / Math.hypot(x, y);
        entity.velocityY = this.dashSpeed * y / Math.hypot(x, y);
        Object.assign(state, { facing: x || state.facing, dashing: this.dashTicks, footing: 0, spent: true });
        return { kind: 'emit', event: 'dashed' };
    },

    /** @param {Input2d} input */
    brake({ entity, state }) {
        entity.velocityX *= 0.45;
        entity.velocityY *= 0.45;
        state.jumping = false;
    },

    /** @param {Input2d} input @returns {Command2d | undefined} */
    jump({ entity, state }) {
        if (!state.wish || !state.footing) return;
        Object.assign(state, { wish: 0, footing: 0, dashing: 0, jumping: true });
        entity.velocityY = this.jumpSpeed;
        if (state.wall) {
            entity.velocityX = -state.wall * this.kickSpeed;
            Object.assign(state, { facing: -state.wall, kicking: 10 });
        }
        return { kind: 'emit', event: 'jumped' };
    },

    /** @param {Input2d} input */
    steer({ entity, pressed, state }) {
        const { velocityX, velocityY, touching, props } = entity;
        const way = state.kicking ? state.facing : this.axis(pressed, 'left', 'right');
        const grip = touching.down ? this.grip : this.airGrip, gain = way * this.speed - velocityX;
        entity.velocityX += Math.max(-grip, Math.min(gain, grip));
        state.facing = way || state.facing;

        // Letting go cuts a jump short, and holding on hangs at the top of it.
        state.jumping &&= velocityY > -3;
        const weight = !state.jumping ? 1 : !pressed.includes('jump') ? 2.5 : velocityY < 3 ? 0.6 : 1;
        const clings = props.canKick && (way > 0 ? touching.right : way < 0 && touching.left);
        entity.velocityY = Math.max(velocityY - weight * this.gravity, clings ? -this.slide : -this.fastestFall);
    },
});
