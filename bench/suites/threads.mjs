import { count, figure } from '../harness.mjs';

/** @param {import('../harness.mjs').Harness} bench */
export function threads(bench) {
    console.log('DriftScript on two threads beside one, in ns per entity and tick');
    const workloads = [
        { rule: 'steering', entities: 100_000, target: { atLeast: 1.6 } },
        { rule: 'integration', entities: 100_000 },
        { rule: 'herds', entities: 20_000 },
        { rule: 'steering', entities: 500 }
    ];
    for (const { rule, entities, target } of workloads) {
        const [one, two] = [1, 2].map((threadCount) => bench.rondo(rule, entities, threadCount));
        bench.expectSameWork('the sum of all fields', two.check, one.check, 0);
        bench.row(`${rule}, ${count(entities)}`, `one ${figure(one.median)}, two ${figure(two.median)}`,
            one.median / two.median, 'x as fast', target);
    }
}
