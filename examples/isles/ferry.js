// Glides to and fro. With a `startOn` event in its props, it waits for that first.
/** @import { Hooks, Input3d } from '../../types/behaviors.js' */
/** @satisfies {Hooks<Input3d<any, any>>} */
({
    onStart({ entity }) {
        return { state: { home: entity.position, ticks: 0, running: !entity.props.startOn } };
    },

    onEvent({ entity, state }, { event }) {
        if (event === entity.props.startOn) return { state: { ...state, running: true } };
    },

    onUpdate({ params: { travel, seconds }, state }) {
        if (!state.running) return;
        const { home, ticks } = state;
        const way = (1 - Math.cos(Math.PI * ticks / (60 * seconds))) / 2;
        const position = { x: home.x + travel.x * way, y: home.y + travel.y * way, z: home.z + travel.z * way };
        return { state: { ...state, ticks: ticks + 1 }, commands: [{ kind: 'setKinematicPose', position }] };
    },
});
