#include "fixture.hpp"

#include <rondo/drift/systems.hpp>

namespace rondo::sim {
namespace {

/// One entity with a script class whose body starts on line 3 of a.mjs, and a system whose body is line 3 of a.drs.
Files mixedGame(const std::string& classBody, const std::string& systemBody = "") {
    return {
        {"game.json", gameWith(R"({"id": "hero", "components": {"Count": {}}, "scripts": [{"file": "a.mjs"}]})",
                               R"("systems": ["a.drs"], "limits": {"scriptWork": 200000, "systemWork": 200000}, )")},
        {"a.mjs",
         "import { Entity, Script } from 'rondo';\nexport class A extends Script { static scriptName = 'a';\n" +
             classBody + "\n}"},
        {"a.drs", "component Count { n: u8 }\nsystem Step { update { for e in query<Count, Transform>() {\n" +
                      systemBody + "\n} } }"}};
}

const std::string kHiddenState = R"(
    initialize() {
        let total = 0;
        this.add = (n) => total += n;
        this.seen = new Map();
        this.sequence = (function* () { for (let a = 1, b = 1; ; [a, b] = [b, (a + b) % 1009]) yield a; })();
    }
    update() {
        const next = this.sequence.next().value;
        this.seen.set(next % 7, (this.seen.get(next % 7) ?? 0) + Math.random());
        this.entity.setLocalPosition(this.add(next), this.seen.get(next % 7), 0);
        if (next % 5 === 0) this.entity.addChild(new Entity('child ' + next));
        if (next % 7 === 0) this.entity.children[0]?.destroy();
        console.log(next);
    })";

TEST(Simulation, RunsUpdateThenSystemsThenPostUpdate) {
    Running running(mixedGame(R"(
        initialize() { this.app.on('update', () => console.log('app')); }
        update() { this.entity.setLocalPosition(1, 0, 0); }
        postUpdate() { console.log(this.entity.getPosition().x); })",
                              "e.Transform.x *= 10"));
    ASSERT_OK(running.run(1));
    EXPECT_EQ(running.logs(), "10|app|");
}

TEST(Simulation, RewindsClosuresMapsAndGenerators) {
    Running running(mixedGame(kHiddenState, "e.Count.n = e.Count.n +% 1"), {.verifyRewind = true});
    ASSERT_OK(running.run(6));
    EXPECT_EQ(running.logs(), "8|") << "a tick that runs twice logs once";
    EXPECT_EQ(running.number("hero", "Transform", "x"), 20);
    EXPECT_OK(running.run(200));
}

TEST(Simulation, SeeksToAnyTickWithoutEffects) {
    Running running(mixedGame(kHiddenState, "e.Count.n = e.Count.n +% 1"),
                    {.history = {.keyframeInterval = 7, .memoryCap = 6 << 20}});
    Simulation& simulation = running.simulation;
    std::vector fingerprints{simulation.fingerprint()};
    for (int tick = 0; tick < 300; tick++) {
        ASSERT_OK(running.run(1));
        fingerprints.push_back(simulation.fingerprint());
    }
    const std::string logs = running.logs();
    Random random(3);
    for (int jump = 0; jump < 60; jump++) {
        const std::uint64_t target = jump == 0 ? 0 : random.below(301);
        ASSERT_OK(simulation.seek(target));
        ASSERT_EQ(simulation.fingerprint(), fingerprints[target]) << target;
    }
    EXPECT_EQ(running.logs(), logs);

    ASSERT_OK(simulation.seek(100));
    ASSERT_OK(simulation.step());
    EXPECT_EQ(simulation.fingerprint(), fingerprints[101]);
    EXPECT_EQ(test::outcome(simulation.seek(102)), "sim.future-tick");
}

TEST(Simulation, TheSeedDecidesTheGame) {
    const auto play = [](std::uint64_t seed) {
        Running running(mixedGame(kHiddenState), {.seed = seed});
        EXPECT_OK(running.run(20));
        return std::pair(running.simulation.fingerprint(), running.number("hero", "Transform", "y"));
    };
    EXPECT_EQ(play(1), play(1));
    EXPECT_NE(play(1).second, play(2).second);
}

TEST(Simulation, AFailedTickIsUndoneAndNamed) {
    const std::string prelude =
        "n = 0; update() { this.entity.translate(1, 0, 0); console.log('ran'); if (++this.n > 130)\n";
    struct Case {
        std::string script, system, outcome, rule;
    };
    for (const auto& [script, system, outcome, rule] : std::initializer_list<Case>{
             {prelude + "throw new Error('no'); }", "", "js.exception a.mjs:4", "script 'a'"},
             {prelude + "try { while (true) {} } catch {} }", "", "js.work-limit a.mjs:4", "script 'a'"},
             {prelude + "; }", "e.Count.n += 1 if e.Count.n > 130 { e.Count.n += 200 }", " a.drs:3", "system Step"},
             {prelude + "; }", "e.Count.n += 1 while e.Count.n > 130 {}", " a.drs:3", "system Step"},
         }) {
        Running running(mixedGame(script, system));
        ASSERT_OK(running.run(130));
        const std::uint64_t before = running.simulation.fingerprint();
        for (int attempt = 0; attempt < 2; attempt++) {
            const Status status = running.simulation.step();
            ASSERT_TRUE(test::outcome(status).contains(outcome)) << test::outcome(status);
            EXPECT_EQ(status.error().tick, 130U);
            EXPECT_EQ(status.error().entity, "hero");
            EXPECT_EQ(status.error().rule, rule);
            EXPECT_EQ(running.simulation.tick(), 130U);
            EXPECT_EQ(running.simulation.fingerprint(), before);
            EXPECT_EQ(running.logs(), "ran|");
        }
    }
}

TEST(Simulation, KeepingGoingSkipsTheRestOfThatKindOnly) {
    Running running(
        mixedGame("n = 0; update() { if (++this.n === 2) throw new Error('no'); if (this.n === 4) for (;;); }"
                  "postUpdate() { console.log('post'); }",
                  "e.Count.n += 1"),
        {.keepGoing = true, .verifyRewind = true});
    ASSERT_OK(running.run(2));
    EXPECT_EQ(running.logs(), "");
    ASSERT_EQ(running.simulation.outbox().reports().size(), 1U);
    EXPECT_EQ(running.simulation.outbox().reports()[0].tick, 1U);
    EXPECT_EQ(running.number("hero", "Count", "n"), 2);
    ASSERT_OK(running.run(1));
    EXPECT_EQ(running.logs(), "post|");
    EXPECT_EQ(running.run(1).error().severity, Severity::Limit);
    EXPECT_EQ(running.simulation.tick(), 3U);
}

TEST(Simulation, ASystemThatDestroysAnEntityRunsItsClassesHooks) {
    Files files = mixedGame("initialize() { this.on('destroy', () => console.log('gone')); }", "ecs.destroy(world, e)");
    files["a.drs"].insert(0, "import { destroy } from \"drift/ecs\"\n");
    Running running(files);
    ASSERT_OK(running.run(1));
    EXPECT_EQ(running.logs(), "gone|");
    EXPECT_EQ(running.world().entityCount(), 0U);
}

TEST(Simulation, ASteadyTickAllocatesNothing) {
    Diagnostics diagnostics;
    Game game(test::sourcePath("examples/bounce"), diagnostics);
    Simulation simulation(game);
    ASSERT_TRUE(simulation.load(diagnostics));
    ASSERT_OK(simulation.start());
    for (int tick = 0; tick < 3; tick++) ASSERT_OK(simulation.step());

    const std::size_t before = test::allocationCount();
    bool stepped = true;
    for (int tick = 0; tick < 400; tick++) stepped = stepped && simulation.step();
    EXPECT_EQ(test::allocationCount() - before, 0U);
    EXPECT_TRUE(stepped);
    EXPECT_GT(simulation.history().keyframeCount(), 3U) << "keyframes were taken meanwhile";
}

} // namespace
} // namespace rondo::sim
