// Whole matches: everyone ends where a game on one machine does.
#include "party.hpp"

#include <rondo/sim/saves.hpp>

namespace rondo::net {
namespace {

void expectAllAgree(Party& party, std::uint64_t ticks) {
    TestPeer& host = party.peers.front();
    ASSERT_EQ(host.presence.size(), ticks);
    const std::uint64_t expected = party.offline(host.presence);
    for (TestPeer& peer : party.peers) {
        if (peer.isFrozen) continue;
        EXPECT_OK(peer.match->outcome());
        EXPECT_EQ(peer.simulation().tick(), ticks);
        EXPECT_EQ(peer.simulation().fingerprint(), expected);
        EXPECT_TRUE(peer.presence == host.presence);
        EXPECT_TRUE(peer.logs == host.logs);
    }
}

class OnABadLine : public testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(Players, OnABadLine, testing::Values(2, 8), testing::PrintToStringParamName());

TEST_P(OnABadLine, TenThousandTicksEndAsTheyDoOffline) {
    constexpr std::uint64_t kTicks = 10'000;
    Party party(kBadLine, yardFiles());
    TestPeer& host = party.host({.terms = {.players = GetParam(), .inputDelay = 4, .window = 30, .lastTick = kTicks}});
    while (party.peers.size() < GetParam()) party.join();

    // A window that covers the line keeps the game at its full rate.
    ASSERT_TRUE(party.finish(kTicks / 60.0 * 1.05 + 10));
    EXPECT_EQ(stretchesOf(host.presence), std::string(GetParam(), 'x'));
    expectAllAgree(party, kTicks);
    for (const TestPeer& peer : party.peers) EXPECT_GT(peer.match->status().counts.rollbacks, 150U);
    EXPECT_GT(host.logs.size(), 20U);
}

TEST(Match, ASmallWindowStallsAndNeverGuessesFurther) {
    Party party(kBadLine, yardFiles());
    party.host({.terms = {.players = 3, .window = 5, .lastTick = 300}});
    party.join();
    party.join();
    ASSERT_TRUE(party.finish());
    expectAllAgree(party, 300);
    for (const TestPeer& peer : party.peers) {
        EXPECT_LE(peer.match->status().counts.deepest, 5U);
        EXPECT_GT(peer.match->status().secondsStalled, 1);
    }
}

TEST(Match, WithNoWindowNoTickRunsTwice) {
    for (const std::uint32_t delay : {0, 6}) {
        Party party(kGoodLine, yardFiles());
        party.host({.terms = {.inputDelay = delay, .window = 0, .lastTick = 200}});
        party.join();
        ASSERT_TRUE(party.finish());
        expectAllAgree(party, 200);
        for (const TestPeer& peer : party.peers) EXPECT_EQ(peer.match->status().counts.ticksRunAgain, 0U);
    }
}

TEST(Match, AGuestWithAFastOrASlowClockKeepsInStep) {
    for (const double drift : {0.97, 1.03}) {
        Party party({.latency = 0.05, .jitter = 0.01});
        TestPeer &host = party.host({}), &guest = party.join();
        std::int64_t furthest = 0;
        for (int frame = 0; frame < 3600; frame++) {
            party.network.setTime(frame / 60.0);
            host.update(frame / 60.0);
            guest.update(5e5 + drift * frame / 60.0);
            const auto gap = static_cast<std::int64_t>(host.simulation().tick() - guest.simulation().tick());
            if (frame > 300) furthest = std::max(furthest, std::abs(gap));
        }
        EXPECT_LE(furthest, 3) << drift;
        EXPECT_GT(host.simulation().tick(), 3550U);
        EXPECT_NEAR(guest.match->status().links.at(0).roundTrip, 0.11, 0.025);
    }
}

TEST(Match, ASilentPlayerStallsTheRestAndThenIsAbsentForAllFromOneTick) {
    Party party(kBadLine, yardFiles());
    TestPeer& host = party.host({.terms = {.players = 3, .window = 30, .lastTick = 400}, .timeout = 3});
    TestPeer &stays = party.join({.player = 1}), &goes = party.join({.player = 2});
    ASSERT_TRUE(party.runUntil([&] { return goes.simulation().tick() > 100; }));
    goes.isFrozen = true;
    party.runFor(2);
    for (TestPeer* peer : {&host, &stays}) {
        EXPECT_EQ(peer->match->stage(), Stage::Stalled);
        EXPECT_EQ(peer->match->status().waitingFor, std::vector<std::size_t>{2});
    }
    ASSERT_TRUE(party.finish());
    EXPECT_EQ(stretchesOf(host.presence), "xxx xx-");
    expectAllAgree(party, 400);
}

TEST(Match, LatecomersRejoinersAndSpectatorsCatchUp) {
    Party party(kBadLine, yardFiles());
    TestPeer& host = party.host({.terms = {.players = 2, .window = 30, .lastTick = 2400}, .startWith = 1});
    party.runFor(15);
    TestPeer& late = party.join();
    ASSERT_TRUE(party.runUntil([&] { return !host.presence.empty() && host.presence.back() == "xx"; }, 5));
    EXPECT_LT(late.cues.size(), host.cues.size() / 2); // it does not hear the past
    party.runFor(3);

    late.isFrozen = true;
    TestPeer &again = party.join(), &watcher = party.join({.spectates = true});
    ASSERT_TRUE(party.finish());
    EXPECT_EQ(stretchesOf(host.presence), "x- xx x- xx");
    EXPECT_EQ(again.match->player(), 1U);
    EXPECT_EQ(watcher.match->player(), std::nullopt);
    EXPECT_EQ(watcher.match->status().counts.rollbacks, 0U);
    expectAllAgree(party, 2400);
}

TEST(Match, ALatecomerToAQuarterOfAnHourOfPlayIsInWithinSeconds) {
    Party party(kBadLine);
    TestPeer& host = party.host({.terms = {.players = 2, .window = 30}, .startWith = 1});
    party.runFor(900);
    party.join();
    EXPECT_TRUE(party.runUntil([&] { return host.presence.back() == "xx"; }, 15));
    party.runFor(2);
    EXPECT_LT(host.match->status().secondsStalled, 0.5);
}

TEST(Match, ASlowSpectatorSeesTheEndLongAfterTheHostHasGone) {
    Party party(kGoodLine);
    party.host({.terms = {.players = 1, .lastTick = 12'000, .speed = 20}});
    party.runFor(6);
    TestPeer& watcher = party.join({.spectates = true});
    for (int frame = 0; frame < 3600 && !watcher.match->isOver(); frame++) {
        watcher.isFrozen = frame % 15 != 0;
        party.frame();
    }
    expectAllAgree(party, 12'000);
}

TEST(Match, AGuestWithInputThatTheGameDoesNotDeclareIsDroppedAlone) {
    Party party(kGoodLine, {{"game.json", sim::gameWith("", R"("inputActions": ["jump", "fire"],)")}});
    TestPeer &host = party.host({.terms = {.lastTick = 100}}), &guest = party.join();
    guest.input = [](std::size_t player, std::uint64_t tick) {
        return tick == 40 ? InputFrame{.pressed = {"jmup"}} : inputOf(player, tick);
    };
    ASSERT_TRUE(party.finish(10));
    EXPECT_FALSE(host.failure);
    EXPECT_EQ(host.simulation().tick(), 100U);
    EXPECT_EQ(stretchesOf(host.presence), "xx x-");
    EXPECT_TRUE(guest.failure || guest.match->outcome().error().message.contains("'jmup'"));
}

TEST(Match, AHostNeedNotPlay) {
    Party party(kGoodLine, yardFiles());
    TestPeer& host = party.host({.terms = {.lastTick = 200}, .spectates = true});
    party.join();
    party.runFor(1);
    EXPECT_EQ(host.match->stage(), Stage::Waiting);
    EXPECT_EQ(host.match->status().waitingFor, std::vector<std::size_t>{1});
    party.join();
    ASSERT_TRUE(party.finish());
    EXPECT_EQ(stretchesOf(host.presence), "xx");
    expectAllAgree(party, 200);
}

TEST(Match, AGuestThatLeavesHoldsNobodyUpAndTheHostsLeavingEndsIt) {
    Party party(kGoodLine);
    TestPeer& host = party.host({.terms = {.players = 3}});
    TestPeer &brief = party.join({.player = 1, .lastTick = 50}), &other = party.join({.player = 2});
    party.runFor(3);
    EXPECT_TRUE(brief.match->isOver());
    EXPECT_EQ(brief.simulation().tick(), 50U);
    EXPECT_EQ(stretchesOf(other.presence), "xxx x-x");
    EXPECT_LT(host.match->status().secondsStalled, 0.3);

    host.match->leave();
    ASSERT_TRUE(party.finish(2));
    for (TestPeer& peer : party.peers) {
        EXPECT_OK(peer.match->outcome());
        EXPECT_EQ(peer.simulation().fingerprint(), party.offline(peer.presence));
    }
}

TEST(Match, AGuestGivesUpOnASilentHost) {
    Party party(kGoodLine);
    TestPeer &host = party.host({}), &guest = party.join({.timeout = 2});
    party.runFor(1);
    host.isFrozen = true;
    ASSERT_TRUE(party.finish(2.5));
    EXPECT_EQ(test::outcome(guest.match->outcome()), "net.timeout");
    EXPECT_EQ(guest.simulation().tick(), guest.presence.size());
}

TEST(Match, OnlyTheHostsSavesReachTheGame) {
    Party party(kBadLine, bareFiles(), withRule([](TickContext& tick) {
                    for (const LoadedData& loaded : tick.input.loaded)
                        tick.outbox.log(LogLevel::Log, format("{} {}", loaded.slot, loaded.data.size()));
                    return Status();
                }));
    TestPeer &host = party.host({.terms = {.lastTick = 60}, .spectates = true}), &guest = party.join();
    party.join();
    host.deliver = [calls = 0](InputFrame& frame) mutable {
        if (++calls == 20) frame.loaded.push_back({"progress", "big", '"' + std::string(299'998, 'a') + '"'});
    };
    for (TestPeer& peer : party.peers)
        peer.input = [](std::size_t, std::uint64_t) { return InputFrame{.loaded = {{"progress", "forged", "1"}}}; };
    ASSERT_TRUE(party.finish());
    EXPECT_EQ(host.logs, std::vector<std::string>{"big 300000"});
    EXPECT_EQ(guest.logs, host.logs);
}

TEST(Match, AResumedGameIsToldTheSizeOfTheViewAgain) {
    for (const bool isDedicated : {false, true}) {
        Party party(kGoodLine, bareFiles(), withRule([](TickContext& tick) {
                        for (const InputEvent& event : tick.input.events)
                            tick.outbox.log(LogLevel::Log, format("{} at {}", event.x, tick.world.tick()));
                        return Status();
                    }));
        TestPeer& host = party.host({.terms = {.lastTick = 60}, .spectates = isDedicated});
        while (party.peers.size() < (isDedicated ? 3U : 2U)) party.join();
        for (TestPeer& peer : party.peers)
            peer.input = [](std::size_t, std::uint64_t tick) {
                InputFrame frame;
                if (tick == 3) frame.events.push_back({.kind = InputEvent::Kind::Resize, .x = 800, .y = 600});
                return frame;
            };
        sim::Saves saves;
        host.deliver = [&, tick = 0](InputFrame& frame) mutable {
            if (tick++ == 30) {
                std::string saved(host.simulation().saveGame().value().bytes());
                frame.loaded.push_back({std::string(sim::SavedGame::kScope), "quick", std::move(saved)});
            }
            saves.deliver(frame);
        };
        ASSERT_TRUE(party.finish(10));
        ASSERT_EQ(host.logs.size(), 2U);
        EXPECT_EQ(host.logs[0], "800 at 3");
        EXPECT_TRUE(host.logs[1].starts_with("800 at "));
        for (TestPeer& peer : party.peers) {
            EXPECT_EQ(peer.logs, host.logs);
            EXPECT_EQ(peer.simulation().fingerprint(), host.simulation().fingerprint());
        }
    }
}

} // namespace
} // namespace rondo::net
