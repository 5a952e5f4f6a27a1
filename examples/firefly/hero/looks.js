// Animates the hero, and gives each move its sound and dust. A `stretch` below 1 is a squash.
/** @import { Command2d, Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onStart: () => ({ state: { stretch: 1, falling: 0 } }),

    onEvent({ entity, state }, { event }) {
        if (event === 'jumped') {
            state.stretch = 1.35;
            return this.scuff(entity, 'jump');
        }
        if (event === 'dashed') {
            state.stretch = entity.velocityX ? 0.7 : 1.4;
            return {
                commands: [
                    { kind: 'playSound', assetId: 'dash' },
                    { kind: 'shakeCamera', amount: 0.12, seconds: 0.15 },
                    { kind: 'burst', effect: 'sparks', scale: 0.6 },
                ],
            };
        }
    },

    onContact({ entity, state }) {
        if (!entity.touching.down || state.falling < 8) return;
        Object.assign(state, { stretch: 1 - state.falling / 55, falling: 0 });
        return this.scuff(entity, 'land');
    },

    onUpdate({ entity, state }) {
        const { dashing, spent, out } = entity.props;
        /** @type {Command2d[]} */
        const trail = dashing ? [{ kind: 'emitParticles', emitter: 'trail', count: 4 }] : [];
        state.falling = -entity.velocityY;
        state.stretch += (1 - state.stretch) * 0.18;
        return {
            commands: [
                { kind: 'playAnimation', clip: this.clip(entity) },
                { kind: 'setVisual', scaleX: 1 / state.stretch, scaleY: state.stretch },
                { kind: 'setSprite', visible: !out, flash: dashing ? 0.5 : 0 },
                { kind: 'setLight', intensity: out ? 0 : dashing ? 1.5 : spent ? 0.2 : 0.8 },
                ...trail,
            ],
        };
    },

    /** @type {(entity: Input2d['entity'], assetId: string) => { commands: Command2d[] }} */
    scuff: ({ y }, assetId) =>
        ({ commands: [{ kind: 'playSound', assetId }, { kind: 'burst', effect: 'dust', y: y - 0.4 }] }),

    /** @param {Input2d['entity']} entity */
    clip({ props, touching, velocityX, velocityY }) {
        if (props.dashing) return 'dash';
        if (touching.down) return Math.abs(velocityX) > 1 ? 'run' : 'stand';
        if (props.canKick && (touching.left || touching.right) && velocityY < 0) return 'cling';
        return props.spent ? 'spent' : velocityY > 0 ? 'rise' : 'fall';
    },
});
