// What a profile learns of a game, and that it changes nothing.
#include "profile.hpp"
#include "sim/mixed_game.hpp"

#include <algorithm>
#include <ranges>

namespace rondo::tools {
namespace {

Status stepWith(Profile& profile, sim::Simulation& simulation, const InputFrame& input = {}) {
    const Profiler::Scope listening(&profile);
    profile.beginTick();
    Status status = simulation.step(input);
    profile.endTick();
    return status;
}

TEST(Profile, NamesEachPhaseAndRuleWithItsWorkAndChangesNothing) {
    sim::Running game(sim::MixedGame().files()), plain(sim::MixedGame().files());
    Profile profile;
    for (int tick = 0; tick < 5; tick++) ASSERT_OK(stepWith(profile, game.simulation));
    ASSERT_OK(plain.run(5));
    EXPECT_EQ(game.simulation.fingerprint(), plain.simulation.fingerprint());

    for (const char* phase : {"behaviors", "script classes", "systems", "physics", "the end of the tick", "history"})
        EXPECT_TRUE(profile.entries(ZoneKind::Phase).contains(phase)) << phase;
    for (const auto& [kind, name, limit] : {std::tuple(ZoneKind::ScriptClass, "counter", 30'000'000),
                                            {ZoneKind::Behavior, "door.js", 800'000},
                                            {ZoneKind::System, "Count", 250'000'000}}) {
        ASSERT_TRUE(profile.entries(kind).contains(name)) << name;
        const Profile::Entry& entry = profile.entries(kind).at(name);
        EXPECT_EQ(entry.latest.calls, 1) << name;
        EXPECT_GT(entry.latest.work, 0) << name;
        EXPECT_EQ(entry.limit, limit) << name;
        EXPECT_GE(entry.mostOfLimit, entry.latest.work / limit) << name;
    }
    for (const char* key : {"scriptWork", "scriptHeapMiB", "behaviorOutputKiB", "systemWork", "entities", "bodies"}) {
        const auto gauge = std::ranges::find(profile.gauges(), key, &Profile::Gauge::key);
        ASSERT_NE(gauge, profile.gauges().end()) << key;
        EXPECT_TRUE(gauge->used > 0 && gauge->used < gauge->limit) << key;
    }
}

TEST(Profile, TheTicksThatUndoAFailedOneAreNotCounted) {
    sim::Running game(sim::MixedGame().files());
    ASSERT_OK(game.run(20));
    Profile profile;
    ASSERT_FALSE(stepWith(profile, game.simulation, {.pressed = {"system"}}));
    EXPECT_EQ(profile.entries(ZoneKind::ScriptClass).at("counter").latest.calls, 1);
}

TEST(Profile, ARuleIsNotChargedForThoseThatItCalls) {
    Profile profile;
    profile.beginTick();
    profile.enter(ZoneKind::ScriptClass, "outer");
    profile.enter(ZoneKind::ScriptClass, "inner");
    profile.leave({30, 100});
    profile.leave({50, 100});
    profile.endTick();
    EXPECT_EQ(profile.entries(ZoneKind::ScriptClass).at("outer").usual.work, 20);
    EXPECT_EQ(profile.entries(ZoneKind::ScriptClass).at("inner").mostOfLimit, 0.3);
}

} // namespace
} // namespace rondo::tools
