// Systems in a world: queries, prefabs, structural change, traps and limits.
#include "game.hpp"

#include <rondo/world/appearance.hpp>

#include <algorithm>

namespace rondo::drift {
namespace {

constexpr std::string_view kEcs =
    "import { create, instantiate, destroy, alive, has, attach, detach, read, write, count, "
    "at, findNearest, nearest } from \"drift/ecs\" component A { n: u32 } component B { x: f32 }\n";

Game withEcs(std::string_view source, const Limits& limits = {}, const WorldOptions& options = {}) {
    return Game({format("{}{}", kEcs, source)}, limits, options);
}

TEST(Systems, RunInDeclaredOrderAfterTheirTargetsAtTheirRates) {
    Game game({"component Log { digits: f64, seconds: f32 } system One { after Three update { for e in query<Log>() { "
               "e.Log.digits = e.Log.digits * 10 + 1 } } }"
               "system Two { update { for e in query<Log>() { e.Log.digits = e.Log.digits * 10 + 2 } } }",
               "component Log from host { digits: f64 }"
               "system Three { update at 30Hz { for e in query<Log>() { e.Log.digits = e.Log.digits * 10 + 3  "
               "e.Log.seconds = dt } } }"},
              {});
    const Entity log = game.create({"Log"});
    game.run(3);
    EXPECT_EQ(game.get(log, "Log.digits"), 231'21'231);
    EXPECT_EQ(game.get(log, "Log.seconds"), 1.0F / 30);
}

TEST(Systems, ShareComponentsThatAgree) {
    EXPECT_TRUE(Game({"component A { x: f32 = 1 }", "component A { x: f32 = 1 }"}, {}).systems);
    const Game game({"component A { x: f32 }", "component A { x: f64 }"}, {});
    ASSERT_FALSE(game.systems);
    EXPECT_EQ(game.diagnostics.firstError()->code, "DS0287");
}

TEST(Queries, MatchEveryTermAndPassOverInactiveEntities) {
    Game game("component A { n: u32 } component B {} component C {} component D {} component E {} component No {}"
              "entity Kind { require A require B var own: u8 = 2 }"
              "system S { update { for e in query<A, B, C, D>().with<E>().without<No>() { e.A.n += 1 }"
              "                    for e in query<Kind>() { e.A.n += u32.clamp(e.Kind.own) * 10 } } }");
    game.create({"A", "B", "C", "D", "E"});
    game.create({"A", "B", "C", "D"});
    game.create({"A", "B", "C", "D", "E", "No"});
    game.create({"A", "B", "Kind"});
    const Entity off = game.create({"A", "B", "C", "D", "E"});
    game.world.setEnabled(off, false);
    game.run();
    EXPECT_EQ(game.all("A.n"), (Numbers{1, 0, 0, 20}));
    EXPECT_EQ(game.get(off, "A.n"), 0);
}

TEST(Queries, VisitEntitiesInCreationOrderWhateverTheirTables) {
    Game game = withEcs("system S { update { var n: u32 = 0  for e in query<A>() { n += 1  e.A.n = n } } }");
    const Entity first = game.create({"A"});
    for (int i = 0; i < 4; i++) game.create({"A", i % 2 ? "B" : "A"});
    game.run();
    game.world.destroy(first);
    game.create({"A"});
    game.run();
    EXPECT_EQ(game.all("A.n"), (Numbers{1, 2, 3, 4, 5}));
}

TEST(Queries, NestAndEndEarly) {
    Game game = withEcs(
        "fn first(w: World, above: f32) -> f32 { for e in query<B>() { if e.B.x > above { return e.B.x } } return 0 }"
        "system S { update { for a in query<A, B>() { for b in query<B>() { if a == b { break } a.A.n += 1 }"
        "                                             a.A.n += u32.clamp(first(world, a.B.x)) } } }");
    for (const double x : {10, 20, 30}) game.set(game.create({"A", "B"}), "B.x", x);
    game.run();
    EXPECT_EQ(game.all("A.n"), (Numbers{20, 31, 2}));
}

TEST(Fields, AreReachedThroughAnyHandleAndStaleOnesAreHarmless) {
    Game game = withEcs(
        "component Link { to: Entity, seen: f32, handle: f64 }"
        "system Look { update { for e in query<Link>() { e.Link.seen = e.Link.to.B.x  e.Link.handle = e.Link.to } } }"
        "system Poke { update { for e in query<Link>() { e.Link.to.B.x += 1 } } }");
    const Entity target = game.create({"B"}), gone = game.create({"B"}), bare = game.create({});
    game.set(target, "B.x", 5);
    game.world.destroy(gone);
    for (const Entity to : {target, gone, bare, Entity{}, target})
        game.world.set(game.create({"Link"}), *game.world.findComponent("Link"), 0, FieldValue(to));
    game.run();
    EXPECT_EQ(game.all("Link.seen"), (Numbers{5, 0, 0, 0, 5}));
    EXPECT_EQ(game.all("Link.handle")[0], target.number());
    EXPECT_EQ(game.all("B.x"), Numbers{7});
}

TEST(Transforms, WrittenBySystemsMoveChildren) {
    for (const Backend backend : {Backend::RowByRow, Backend::Interpreter, Backend::Auto}) {
        Game game(backend,
                  "component Lift {} system S { update { for e in query<Lift, Transform>() { e.Transform.y += 120 * dt "
                  "} } }");
        const Entity lift = game.create({"Lift", "Transform"}), rider = game.create({});
        game.world.setParent(rider, lift);
        EXPECT_EQ(game.world.worldPosition(rider).y, 0);
        game.run();
        EXPECT_EQ(game.world.worldPosition(rider).y, 2);
    }
    const Game own("component Transform { angle: f32 } fn f(t: mut Transform) { t.angle = 1 }");
    EXPECT_NE(own.world.findComponent("Transform"), ComponentId::Transform);
}

TEST(Prefabs, StartFromTheirTemplates) {
    Game game("component Ball { y: f32, bounce: f32 = 0.5 }\n"
              "prefab Marble from \"marble\" { Ball { y: -3 } Transform { x: 7 } } prefab Plain { Ball {} }");
    EXPECT_EQ(game.systems->prefabNames(), (std::vector<std::string_view>{"Marble", "Plain"}));
    const Entity source = game.create({});
    game.world.setId(source, "marbel");
    game.systems->bindTemplates(game.diagnostics);
    EXPECT_TRUE(game.messages().contains("a.drs:2:20") && game.messages().contains("'marbel'")) << game.messages();
    EXPECT_EQ(test::outcome(game.systems->instantiate("Marble")), "drift.missing-template");
    EXPECT_EQ(test::outcome(game.systems->instantiate("Plan")), "drift.unknown-prefab");

    game.world.setId(source, "marble");
    game.world.setLocalTransform(source, {.position = {1, 2, 3}, .scale = {4, 4, 4}});
    const Snapshot unbound(*game.systems);
    game.systems->bindTemplates(game.diagnostics);
    const Entity marble = game.systems->instantiate("Marble").value();
    EXPECT_EQ(game.world.localTransform(marble), (Transform{.position = {7, 2, 3}, .scale = {4, 4, 4}}));
    EXPECT_EQ(game.world.read<DrawnAs>(marble)->source, source);
    EXPECT_EQ(game.get(marble, "Ball.y"), -3);
    EXPECT_EQ(game.get(marble, "Ball.bounce"), 0.5);
    EXPECT_FALSE(game.world.has(game.systems->instantiate("Plain").value(), ComponentId::Transform));

    const std::uint64_t bound = fingerprint(*game.systems);
    unbound.restoreInto(*game.systems);
    EXPECT_NE(fingerprint(*game.systems), bound);
}

TEST(Ecs, AddsAtOnceAndRemovesWhenTheSystemEnds) {
    Game game = withEcs(R"(
        prefab P { A { n: 100 } }
        system Change { writes A writes B update {
            for e in query<A>() {
                let newcomer = ecs.instantiate(world, "P")
                ecs.attach(world, newcomer, "B")
                if ecs.destroy(world, e) && ecs.alive(world, e) && ecs.detach(world, newcomer, "B") && ecs.has(world, newcomer, "B") {
                    newcomer.A.n += ecs.count(world, "A")
                }
            }
        } }
        system See { reads B writes A update { ecs.at(world, "A", 1).A.n += 1000 + ecs.count(world, "B")  ecs.create(world) } })");
    game.create({"A"});
    game.create({"A"});
    game.run();
    EXPECT_EQ(game.all("A.n"), (Numbers{103, 1104}));
    EXPECT_EQ(game.world.entityCount(), 3U);
}

TEST(Ecs, ReadsWritesAndSearchesByName) {
    Game game = withEcs(R"(system S { writes A reads B update {
        if ecs.findNearest(world, "B", "x", "x", "x", 0, 0, 0, 3) { return }
        if !ecs.findNearest(world, "B", "x", "x", "x", 6, 4, 4, 2) { return }
        let e = ecs.nearest(world)
        ecs.write(world, e, "A", "n", ecs.read(world, e, "B", "x") * 2.4)
    } })");
    for (const double x : {9, 4, 4}) game.set(game.create({"A", "B"}), "B.x", x);
    game.run();
    EXPECT_EQ(game.all("A.n"), (Numbers{0, 9, 0}));
}

TEST(Ecs, TrapsOnNamesThatAreUnknownOrUndeclared) {
    const auto outcome = [](std::string_view call) {
        return test::outcome(
            withEcs(format("prefab P {{ A {{}} }} system S {{ reads A update {{\n{} }} }}", call)).tick());
    };
    EXPECT_EQ(outcome(R"(ecs.count(world, "A"))"), "ok");
    EXPECT_EQ(outcome(R"(ecs.count(world, "B"))"), "drift.undeclared-access a.drs:3:1");
    EXPECT_EQ(outcome(R"(ecs.instantiate(world, "P"))"), "drift.undeclared-access a.drs:3:1");
    EXPECT_EQ(outcome(R"(ecs.count(world, "C"))"), "drift.unknown-component a.drs:3:1");
    EXPECT_EQ(outcome(R"(ecs.instantiate(world, "Q"))"), "drift.unknown-prefab a.drs:3:1");
    EXPECT_EQ(outcome(R"(ecs.read(world, ecs.create(world), "A", "m"))"), "drift.unknown-field a.drs:3:1");
}

TEST(Traps, NameTheFirstEntityAndKeepOnlyEarlierWrites) {
    for (const bool shuffled : {false, true}) {
        Game game = withEcs("fn take(a: mut A) {\n a.n -= 1 }\n"
                            "system Count { update { for e in query<A, B>() { e.B.x = 1  take(e.A) } } }"
                            "system Later { update { for e in query<B>() { e.B.x = 2 } } }");
        const Entity spare = game.create({"A", "B"});
        for (int i = 0; i < 3000; i++) game.set(game.create({"A", "B"}), "A.n", i == 1500 || i == 2999 ? 0 : 5);
        if (shuffled)
            game.world.destroy(spare); // The last row, which traps too, becomes the first.
        else
            game.set(spare, "A.n", 5);
        ASSERT_TRUE(game.systems->explain()[0].isVector);

        const Status status = game.tick();
        ASSERT_EQ(test::outcome(status), "drift.overflow a.drs:3:2");
        EXPECT_EQ(status.error().severity, Severity::Error);
        EXPECT_EQ(status.error().message, "0 - 1 does not fit in u32");
        EXPECT_EQ(status.error().rule, "system Count");
        EXPECT_EQ(status.error().entity, "#1502");
        EXPECT_EQ(status.error().trace, std::vector<std::string>{"Count (a.drs:4:61)"});
        EXPECT_EQ(std::ranges::count(game.all("A.n"), 4), shuffled ? 1500 : 1501);
        EXPECT_EQ(std::ranges::count(game.all("B.x"), 1), shuffled ? 1501 : 1502);
    }
}

TEST(Traps, InABranchThatFewRowsTakeAreUndoneToo) {
    Game game = withEcs(
        "system S { update { for e in query<A, B>() { if e.A.n > 0 { e.B.x += 1  e.A.n *= 2  e.B.x += 1 } } } }");
    for (int i = 0; i < 1000; i++) game.set(game.create({"A", "B"}), "A.n", i == 500 ? 4e9 : i % 100 == 0);
    EXPECT_EQ(game.tick().error().entity, "#501");
    Numbers touched = game.all("B.x");
    std::erase(touched, 0);
    EXPECT_EQ(touched, (Numbers{2, 2, 2, 2, 2, 1}));
}

TEST(Traps, ThatEveryRowWouldMeetFallOnTheFirstIfThereIsOne) {
    Game game = withEcs("system S { update { for e in query<A>() { e.A.n = 7  e.A.n = 9 / (tick / 9) } } }");
    game.run();
    for (int i = 0; i < 3; i++) game.create({"A"});
    EXPECT_EQ(game.tick().error().entity, "#1");
    EXPECT_EQ(game.all("A.n"), (Numbers{7, 0, 0}));
}

TEST(Limits, StopWhatNeverEnds) {
    const auto outcome = [](std::string_view source) {
        Game game = withEcs(source, {.work = 1'000'000}, {.maxEntities = 5000});
        for (int i = 0; i < 100; i++) game.create({"A"});
        const Status status = game.tick();
        EXPECT_TRUE(!status && status.error().severity == Severity::Limit && status.error().rule == "system S");
        return test::outcome(status) + (status ? "" : " " + status.error().entity);
    };
    EXPECT_EQ(outcome("system S { update { while true {} } }"), "drift.work-limit a.drs:2:21 ");
    EXPECT_EQ(outcome("system S { update { for e in query<A>() { while e.A.n < 1 {} } } }"),
              "drift.work-limit a.drs:2:43 #1");
    EXPECT_EQ(outcome("fn f() { f() } system S { update { f() } }"), "drift.stack-limit a.drs:2:10 ");
    EXPECT_EQ(outcome("fn f(n: u8) { if n > 0 { f(n - 1)\nf(n - 1) } } system S { update { f(99) } }").substr(0, 22),
              "drift.work-limit a.drs");
    EXPECT_EQ(outcome("system S { update { while true { ecs.create(world) } } }"), "world.entity-limit a.drs:2:34 ");
}

TEST(Limits, AllowAMillionInstancesInOneTick) {
    Game game = withEcs("prefab P { B { x: 1 } } system S { writes B update { for i in 0..1000000 { "
                        "ecs.instantiate(world, \"P\").B.x += 1 }"
                        "  for e in query<B>() { e.B.x *= 2 } } }");
    game.run();
    EXPECT_EQ(game.world.entityCount(), 1'000'000U);
    EXPECT_EQ(game.get(game.world.entityAt(1'000'000), "B.x"), 4);
}

TEST(Manual, ItsFirstExampleRuns) {
    const std::string page = test::readFile(test::sourcePath("docs/driftscript.md"));
    const std::size_t start = page.find('\n', page.find("```drs"));
    Game game(page.substr(start, page.find("```", start) - start));
    game.world.setId(game.create({}), "marbleTemplate");
    game.systems->bindTemplates(game.diagnostics);
    EXPECT_EQ(game.messages(), "");
    game.run(120);
    EXPECT_EQ(game.all("Ball.vy").size(), 5000U);
    EXPECT_GT(std::ranges::max(game.all("Ball.vy")), 0);
    EXPECT_TRUE(game.systems->explain().at(0).isVector);
}

TEST(Systems, RewindWithTheWorld) {
    Game game(test::readFile(test::sourcePath("tests/drift/tour.drs")));
    EXPECT_EQ(game.messages(), "");
    game.run();
    const Snapshot world(game.world), systems(*game.systems);
    game.run(8);
    const std::pair expected(fingerprint(game.world), fingerprint(*game.systems));
    world.restoreInto(game.world);
    systems.restoreInto(*game.systems);
    game.run(8);
    EXPECT_EQ(std::pair(fingerprint(game.world), fingerprint(*game.systems)), expected);
}

TEST(Systems, ASteadyTickAllocatesNothing) {
    Game game = withEcs(
        "fn f(n: u32) -> u32 { if n < 2 { return n } return f(n - 1) }"
        "system Vector { update { for e in query<A, B>() { e.A.n += 1  e.B.x += dt } } }"
        "system Rows { reads B writes A update { for e in query<A>() { e.A.n += f(3) + ecs.count(world, \"B\") } } }");
    for (int i = 0; i < 3000; i++) game.create({"A", "B", i % 2 ? "Transform" : "A"});
    game.run(2);
    const std::size_t before = test::allocationCount();
    const bool succeeded = game.tick() && game.tick();
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_TRUE(succeeded);
}

} // namespace
} // namespace rondo::drift
