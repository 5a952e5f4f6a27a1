// Enum and option fields as the rest of a game sees them, and the limit on DriftScript's heap.
#include "fixture.hpp"

namespace rondo::sim {
namespace {

Files mindGame(const std::string& values, const std::string& classBody = "", const std::string& systemBody = "") {
    return {{"game.json",
             gameWith(R"({"id": "wolf", "scripts": [{"file": "a.mjs"}], "components": {"Mind": {)" + values + "}}}",
                      R"("systems": ["a.drs"], "limits": {"systemHeapMiB": 1}, )")},
            {"a.mjs", "import { Script } from 'rondo';\nexport class A extends Script { static scriptName = 'a';\n"
                      "get mind() { return this.entity.components.Mind; }\n" +
                          classBody + "\n}"},
            {"a.drs", "enum Mode { Idle, Hunt }\n"
                      "component Mind { fear: f32? = 1, mode: Mode, last: Mode?, name: String?, seen: u32 }\n"
                      "system Think { update { for e in query<Mind>() {\n" +
                          systemBody + "\n} } }"}};
}

TEST(DriftValues, TheGameFileGivesVariantsByNameAndNoneAsNull) {
    Running running(mindGame(R"("fear": null, "mode": "Hunt", "last": "Idle", "seen": 4)",
                             "update() { console.log(JSON.stringify(this.mind)); }"));
    ASSERT_OK(running.run(1));
    EXPECT_EQ(running.logs(), R"({"fear":null,"mode":"Hunt","last":"Idle","name":null,"seen":4}|)");

    for (const char* wrong : {R"("mode": "Hnut")", R"("mode": 1)", R"("mode": null)", R"("fear": "x")"})
        EXPECT_TRUE(test::outcome(Running(mindGame(wrong)).status).starts_with("game.bad-value")) << wrong;
    EXPECT_TRUE(Running(mindGame(R"("mode": "Hnut")")).status.error().hint.contains("'Hunt'"));
    EXPECT_EQ(Running(mindGame(R"("fear?": true)")).status.error().code, "game.unknown-field");
}

TEST(DriftValues, ClassesAndSystemsShareOptions) {
    Running running(mindGame("", R"(
        update() { Object.assign(this.mind, { fear: null, name: 'grey', mode: 'Hunt' }); }
        postUpdate() { console.log(this.mind.last, this.mind.seen); })",
                             R"(if e.Mind.fear == none && e.Mind.name == some("grey") { e.Mind.seen = 7 }
                                e.Mind.last = some(e.Mind.mode))"));
    ASSERT_OK(running.run(1));
    EXPECT_EQ(running.logs(), "Hunt 7|");
    EXPECT_EQ(running.number("wolf", "Mind", "fear"), 0) << "an absent value is zero";
}

TEST(DriftValues, AListThatOutgrowsTheHeapStopsTheGame) {
    Running running(mindGame("", "", "var xs = [1] while true { push(xs, 1) }"));
    const Status status = running.run(1);
    ASSERT_TRUE(test::outcome(status).contains("drift.heap-limit a.drs:4")) << test::outcome(status);
    EXPECT_EQ(status.error().severity, Severity::Limit);
    EXPECT_EQ(status.error().entity, "wolf");
}

TEST(DriftValues, GarbageIsCollectedBetweenSystems) {
    Running running(mindGame("", "", "var xs = [1] for i in 0..20000 { push(xs, 1) } e.Mind.seen += len(xs)"));
    ASSERT_OK(running.run(20));
    EXPECT_EQ(running.number("wolf", "Mind", "seen"), 20 * 20001);
}

} // namespace
} // namespace rondo::sim
