#include "game.hpp"
#include "run/workers.hpp"

#include <atomic>
#include <barrier>

namespace rondo::drift {
namespace {

Game onThreads(std::string source, std::uint32_t threads, Options options = {.parallelThreshold = 0}) {
    options.threads = threads;
    return Game({{"a.drs", std::move(source)}}, options);
}

TEST(Workers, RunEachIndexOnceAndNestedJobsInPlace) {
    Workers workers(4);
    for (std::uint32_t count = 0; count < 200; count++) {
        std::vector<int> visits(count);
        std::atomic<int> strays = 0;
        workers.run(count, [&](std::uint32_t index, std::uint32_t) {
            visits[index]++;
            if (count > 1) workers.run(2, [&](std::uint32_t, std::uint32_t thread) { strays += thread != 0; });
        });
        EXPECT_EQ(visits, std::vector<int>(count, 1));
        EXPECT_EQ(strays, 0);
    }
}

TEST(Workers, RunAtTheSameTime) {
    Workers workers(3);
    std::barrier meeting(3);
    std::vector<int> byThread(3);
    workers.run(3, [&](std::uint32_t, std::uint32_t thread) {
        byThread[thread]++;
        meeting.arrive_and_wait();
    });
    EXPECT_EQ(byThread, std::vector<int>(3, 1));
}

TEST(Schedule, SaysWhichSystemsCanRunTogether) {
    const Game game(R"(import { create, count } from "drift/ecs"
        component Ball { y: f32, heat: f32 }
        fn height(ball: Ball) -> f32 { return ball.y }
        fn make(world: World) { ecs.create(world) }
        system Fall { update { for e in query<Ball>() { e.Ball.y -= 1 } } }
        system Watch { update { for e in query<Ball, Transform>() { e.Transform.sx = height(e.Ball) } } }
        system Cool { update { for e in query<Ball>() { e.Ball.heat -= f32.nearest(ecs.count(world, "Ball")) } } }
        system Grow { update { for e in query<Transform>() { e.Transform.sy += 1 } } }
        system Late { after Cool  update {} }
        system Make { update { make(world) } }
        system Last { update {} })");
    ASSERT_TRUE(game.systems) << game.messages();
    std::string story;
    for (const SystemReport& system : game.systems->explainSchedule())
        story += format("{} {} [{}|{}|{}|{}]\n", system.stage, system.name, system.waitsFor, system.waitsBecause,
                        system.aloneBecause, system.aloneAt.line);
    EXPECT_EQ(story, "0 Fall [|||0]\n"
                     "1 Watch [Fall|both use Ball.y||0]\n"
                     "0 Cool [|||0]\n"
                     "2 Grow [Watch|both use Transform.sy||0]\n"
                     "1 Late [Cool|it is declared to come after it||0]\n"
                     "3 Make [Grow||it calls ecs.create|4]\n"
                     "4 Last [Make|||0]\n");
}

TEST(Schedule, UsesThreadsOnlyWhereThereIsWorkForThem) {
    for (const int entities : {10, 30'000}) {
        Game game = onThreads(R"(component V { a: f32, b: f32 }
            system A { update { var sum = 0  for e in query<V>() { sum = sum * 0.5 + 1  e.V.a += sum } } }
            system B { update { var sum = 0  for e in query<V>() { sum = sum * 0.5 + 1  e.V.b += sum } } })",
                              2, {});
        for (int i = 0; i < entities; i++) game.create({"V"});
        game.run(5);
        EXPECT_EQ(game.systems->earlyRuns(), entities == 10 ? 0U : 4U);
        EXPECT_EQ(game.all("V.a"), game.all("V.b"));
    }
}

/// Systems that read and write a few fields at random, and now and then trap.
std::string tangle(Random& random) {
    const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
    const int fields = 2 + below(10);
    std::string source = "component V { ";
    for (int field = 0; field < fields; field++) source += format("f{}: u32 = {} ", field, field);
    source += "}\n";
    for (int system = 0, count = below(8) == 0 ? 150 : 2 + below(10); system < count; system++)
        source += format(R"(system S{} {{ update {} {{
                var sum: u32 = tick
                for e in query<V>() {{ sum = sum *% 31 +% e.V.f{}
                    e.V.f{} = sum +% 1 / (sum % {}) }}
            }} }})"
                         "\n",
                         system, below(4) == 0 ? "at 30Hz" : "", below(fields), below(fields), 20 * count + below(200));
    return source;
}

TEST(Schedule, GivesTheSerialResultWithTrapsAndLimits) {
    int traps = 0, limits = 0;
    std::uint64_t earlyRuns = 0;
    for (std::uint64_t seed = 1; seed <= 60; seed++) {
        Random random(seed);
        const std::string source = tangle(random);
        Options options{.parallelThreshold = 0};
        if (seed % 3 == 0) options.limits.work = 100 + random.below(1500);
        const auto play = [&](std::uint32_t threads) {
            Game game = onThreads(source, threads, options);
            for (int i = 0; i < 10; i++) game.create({"V"});
            std::string story;
            for (int tick = 0; tick < 8; tick++) {
                const Status status = game.tick();
                if (!status) (status.error().severity == Severity::Limit ? limits : traps)++;
                story += format("{} {} {}\n", fingerprint(game.world), game.systems->workDone(),
                                status ? "" : formatError(status.error()));
            }
            earlyRuns += game.systems->earlyRuns();
            return story;
        };
        const std::string serial = play(1);
        for (const std::uint32_t threads : {2, 4}) ASSERT_EQ(play(threads), serial) << source;
    }
    EXPECT_GT(traps, 100);
    EXPECT_GT(limits, 100);
    EXPECT_GT(earlyRuns, 1000U);
}

} // namespace
} // namespace rondo::drift
