// What comes of guessed ticks: their cues, logs, saves and errors.
#include "party.hpp"

namespace rondo::net {
namespace {

/// Player 0's input is at hand, and the test says when player 1's arrives.
struct Guessing {
    explicit Guessing(std::function<Status(TickContext&)> rule) : game(bareFiles(), withRule(std::move(rule))) {
        const auto confirm = [this](const ConfirmedTick& tick) {
            for (std::size_t line = 0; line < tick.effects.lineCount(); line++)
                told += format("{} ", tick.effects.line(line).text);
            for (const StorageRequest& request : tick.effects.requests())
                told += format("save:{}@{} ", request.slot, tick.isPresent ? game.simulation.tick() : 0);
            if (!tick.outcome) told += format("error@{} ", tick.tick);
        };
        const auto hear = [this](std::span<const Cue> cues) {
            for (const Cue& cue : cues) heard += cue.details + " ";
        };
        rollback.emplace(game.simulation, testPacking(),
                         RollbackOptions{.window = 20, .listeners = {.onCues = hear, .onConfirmed = confirm}});
        for (int tick = 0; tick < 100; tick++)
            for (const std::size_t track : {0, 2}) rollback->add(track, rollback->pack({}));
    }

    /// An 'f' for each tick in which player 1 holds fire.
    void arrive(std::string_view ticks, std::uint64_t runTo = 0) {
        for (const char held : ticks)
            EXPECT_TRUE(rollback->add(1, rollback->pack(held == 'f' ? InputFrame{.pressed = {"fire"}} : InputFrame{})));
        rollback->advance(runTo);
    }

    sim::Running game;
    std::optional<Rollback> rollback;
    std::string told, heard;
};

bool fires(const TickContext& tick) {
    return tick.input.player(1).isPressed("fire");
}

TEST(Rollback, ARightGuessIsNotRunAgain) {
    int runs = 0;
    Guessing game([&](TickContext&) {
        runs++;
        return Status();
    });
    game.arrive("ff", 10);
    game.arrive("ffffffff");
    EXPECT_EQ(game.rollback->confirmed(), 10U);
    EXPECT_EQ(runs, 10);
}

TEST(Rollback, ACueComesAtOnceAndNotAgainEvenIfItMoves) {
    Guessing game([](TickContext& tick) {
        const std::uint64_t now = tick.world.tick();
        if (now == 3) tick.outbox.cue({"sound", R"("bell")"});
        if (now == (fires(tick) ? 7 : 5)) tick.outbox.cue({"sound", format(R"(["step",{}.5])", now)});
        if (now == 4 && fires(tick)) tick.outbox.cue({"sound", R"("shot")"});
        return Status();
    });
    game.arrive("..", 6);
    EXPECT_EQ(game.heard, R"("bell" ["step",5.5] )");
    game.arrive("f"); // the step is now still to come
    game.arrive("fffffff", 10);
    EXPECT_EQ(game.heard, R"("bell" ["step",5.5] "shot" )");
}

TEST(Rollback, OfCuesThatAreAlikeOnlyTheNewOneIsGiven) {
    Guessing game([](TickContext& tick) {
        if (tick.world.tick() == 5 || (tick.world.tick() == 2 && fires(tick)))
            tick.outbox.cue({"particles", format("[{}]", tick.world.tick())});
        return Status();
    });
    game.arrive(".", 8);
    game.arrive("ff");
    EXPECT_EQ(game.heard, "[5] [2] ");
}

TEST(Rollback, LogsAndSavesWaitUntilTheirTickIsConfirmed) {
    Guessing game([](TickContext& tick) {
        const std::string slot = fires(tick) ? "fired" : "idle";
        if (tick.world.tick() == 2) tick.outbox.log(LogLevel::Log, slot);
        if (tick.world.tick() == 3) tick.outbox.request({.slot = slot});
        if (tick.world.tick() == 6) tick.outbox.request({.slot = slot, .withSnapshot = true});
        return Status();
    });
    game.arrive(".", 10);
    EXPECT_EQ(game.told, "");
    game.arrive("ff");
    game.arrive("ffffff");
    // The snapshot is of the tick that asked for it, though the game had run past that.
    EXPECT_EQ(game.told, "fired save:fired@0 save:fired@7 ");
    EXPECT_EQ(game.game.simulation.tick(), 10U);
}

TEST(Rollback, AnErrorOnAGuessCountsOnlyIfTheGuessWasRight) {
    const auto failsIfFiring = [](TickContext& tick) {
        return tick.world.tick() == 5 && fires(tick) ? Status(fail("test.boom", "boom")) : Status();
    };
    Guessing spared(failsIfFiring), doomed(failsIfFiring);
    for (Guessing* game : {&spared, &doomed}) {
        game->arrive("ff", 10);
        game->arrive("f", 10);
        EXPECT_EQ(game->game.simulation.tick(), 5U);
        EXPECT_OK(game->rollback->outcome());
    }
    spared.arrive(".", 10);
    EXPECT_EQ(spared.game.simulation.tick(), 10U);
    EXPECT_EQ(spared.told, "");

    doomed.arrive("fff", 10);
    doomed.arrive("...", 10);
    EXPECT_EQ(doomed.told, "error@5 ");
    EXPECT_FALSE(doomed.rollback->outcome());
    EXPECT_EQ(doomed.game.simulation.tick(), 5U);
}

TEST(Rollback, BytesThatAreNoFrameAreRefused) {
    Guessing game([](TickContext&) { return Status(); });
    EXPECT_FALSE(game.rollback->add(1, std::string(40, '\xff')));
    EXPECT_FALSE(game.rollback->add(3, {}));
    EXPECT_EQ(game.rollback->length(1), 0U);
}

TEST(Rollback, AConfirmedErrorStopsEveryPeerAtTheSameTick) {
    Party party(kBadLine, bareFiles(), withRule([](TickContext& tick) {
                    return tick.world.tick() > 100 && fires(tick) ? Status(fail("test.boom", "boom")) : Status();
                }));
    TestPeer& host = party.host({.terms = {.players = 3, .window = 30}});
    party.join();
    party.join();
    ASSERT_TRUE(party.finish());
    std::uint64_t expected = 101;
    while (!inputOf(1, expected).isPressed("fire")) expected++;
    for (TestPeer& peer : party.peers) {
        EXPECT_OK(peer.match->outcome());
        ASSERT_TRUE(peer.failure);
        EXPECT_EQ(peer.failure->tick, expected);
        EXPECT_EQ(peer.simulation().fingerprint(), host.simulation().fingerprint());
    }
}

} // namespace
} // namespace rondo::net
