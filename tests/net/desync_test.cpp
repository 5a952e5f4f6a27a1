#include "party.hpp"

namespace rondo::net {
namespace {

/// Lifts the crate at one tick, whenever `acts` says so.
sim::SimulationOptions lifting(std::uint64_t at, const std::function<bool()>& acts, const std::string& id = "crate") {
    return withRule([=](TickContext& tick) {
        if (tick.world.tick() == at && acts()) tick.world.setLocalPosition(tick.world.findById(id), {0, 2.5, 0});
        return Status();
    });
}

sim::SimulationOptions honest() {
    return lifting(0, [] { return false; });
}

void expectFound(const TestPeer& peer, std::uint64_t tick, bool repeats, const std::string& entity = "crate") {
    EXPECT_EQ(test::outcome(peer.match->outcome()), "net.desync");
    const std::optional<Desync>& desync = peer.match->desync();
    ASSERT_TRUE(desync);
    EXPECT_EQ(desync->found.tick, tick);
    EXPECT_EQ(desync->repeats, repeats);
    ASSERT_EQ(desync->found.fields.size(), 1U);
    const sim::FieldDifference& field = desync->found.fields[0];
    EXPECT_EQ(format("{} {} {} {}", field.entity, field.field, field.first, field.second),
              entity + " transform.position.y 0 2.5");
}

TEST(Desync, EveryPeerIsToldTheTickEntityAndField) {
    Party party(kBadLine, bareFiles(), honest());
    party.host({.terms = {.players = 3, .window = 30}});
    party.join({.player = 1});
    party.options = lifting(136, [] { return true; });
    party.join({.player = 2});
    ASSERT_TRUE(party.finish(20));
    for (const TestPeer& peer : party.peers) {
        expectFound(peer, 137, true);
        EXPECT_EQ(peer.match->outcome().error().message,
                  "player 2's game differs from the host's at tick 137, in 'transform.position.y' of 'crate'");
    }
}

TEST(Desync, OneInTheLastTickIsCaught) {
    Party party(kGoodLine, bareFiles(), honest());
    party.host({.terms = {.lastTick = 75}});
    party.options = lifting(74, [] { return true; });
    party.join();
    ASSERT_TRUE(party.finish(10));
    for (const TestPeer& peer : party.peers) expectFound(peer, 75, true);
}

TEST(Desync, OneThatDoesNotRepeatIsFoundInTheStatesThatWereChecked) {
    Party party(kBadLine, bareFiles(), honest());
    TestPeer& host = party.host({.terms = {.window = 30}});
    party.options = lifting(136, [&] { return host.match->stage() != Stage::Comparing; });
    party.join();
    ASSERT_TRUE(party.finish(20));
    for (const TestPeer& peer : party.peers) expectFound(peer, 180, false);
    EXPECT_EQ(host.match->desync()->lastAgreed, 120U);
}

TEST(Desync, InALargeWorldWithFewChecksItIsStillTracedToItsTick) {
    std::string entities = R"({"id": "e0"})";
    for (int index = 1; index < 9000; index++) entities += format(R"(, {{"id": "e{}", "transform3d": {{}}}})", index);
    Party party(kGoodLine, {{"game.json", sim::gameWith(entities)}}, honest());
    party.host({});
    party.options = lifting(301, [] { return true; }, "e7777");
    party.join();
    ASSERT_TRUE(party.finish(20));
    for (const TestPeer& peer : party.peers) expectFound(peer, 302, true, "e7777");
}

TEST(Desync, TheHostMayTakeLongerToCompareThanTheTimeout) {
    Party party(kGoodLine, bareFiles(), honest());
    TestPeer& host = party.host({});
    party.options = lifting(74, [] { return true; });
    TestPeer& guest = party.join();
    ASSERT_TRUE(party.runUntil([&] { return guest.match->stage() == Stage::Comparing; }));
    host.isFrozen = true;
    party.runFor(10);
    host.isFrozen = false;
    ASSERT_TRUE(party.finish(10));
    for (const TestPeer& peer : party.peers) expectFound(peer, 75, true);
}

TEST(Desync, ASpectatorsDoesNotStopTheGame) {
    Party party(kGoodLine, bareFiles(), honest());
    TestPeer& host = party.host({.terms = {.players = 1, .lastTick = 400}});
    party.options = lifting(70, [] { return true; });
    TestPeer& watcher = party.join({.spectates = true});
    ASSERT_TRUE(party.finish(10));
    EXPECT_OK(host.match->outcome());
    EXPECT_EQ(host.simulation().tick(), 400U);
    EXPECT_EQ(test::outcome(watcher.match->outcome()), "net.desync");
    EXPECT_TRUE(watcher.match->outcome().error().message.contains("between ticks 60 and 120"));
}

} // namespace
} // namespace rondo::net
