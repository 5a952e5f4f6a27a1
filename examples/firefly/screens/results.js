// Lists the tally that each level saved.
/** @import { Hooks, Input2d } from '../../../types/behaviors.js' */
/** @satisfies {Hooks<Input2d>} */
({
    onStart: () => ({ commands: ['glade', 'marsh', 'heights'].map((slot) => ({ kind: 'load', slot })) }),

    onUpdate: ({ loaded = [] }) => ({
        commands: loaded.flatMap(({ slot, data }) => (!data ? [] : [
            { kind: 'ui', id: `${slot}-embers`, text: `♦ ${data.embers}/${data.total}` },
            { kind: 'ui', id: `${slot}-time`, text: `${data.seconds} s` },
        ])),
    }),
});
