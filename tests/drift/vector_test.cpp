// Which loops become vector code, what it looks like, and that it changes no result.
#include "game.hpp"
#include "program_generator.hpp"

#include <hwy/targets.h>

#include <cmath>
#include <limits>

namespace rondo::drift {
namespace {

constexpr std::string_view kBall =
    "import { destroy, alive } from \"drift/ecs\" component Ball { y: f32, vy: f32, other: Entity }\n";

std::string vectorListing(std::string_view source) {
    const Game game(source);
    const std::string text = game.systems ? game.systems->listing() : game.messages();
    return text.substr(text.find('\n', text.find("vector ")) + 1);
}

std::string obstacleTo(std::string_view body, std::string_view declarations = {}) {
    const Game game(format("{}{} system S {{ update {{ var total = 0  for e in query<Ball>() {{ {} }} }} }}", kBall,
                           declarations, body));
    return game.systems ? game.systems->explain()[0].obstacle : game.messages();
}

TEST(Listing, ShowsTheIr) {
    const Game game(
        "component A { n: u32 } let STEP: u32 = 2\n"
        "fn twice(x: u32) -> u32 { return x * (STEP + 0) }\n"
        "system S { update { for e in query<A>() { var n = e.A.n  while n > 9 { n = twice(n) % 7 } e.A.n = n } } }");
    EXPECT_EQ(game.systems->listing(), R"(fn twice r0:u32
  0  r1 = mul.u32 r0, 2
  1  return r1
system S
  0  query A
  1  r0 = next else jump 10
  2  r1 = load r0.A.n
  3  r2 = lt.u32 9, r1
  4  unless r2 jump 8
  5  r3 = mul.u32 r1, 2
  6  r1 = rem.u32 r3, 7
  7  repeat 3
  8  store r0.A.n, r1
  9  repeat 1
 10  end
 11  return
vector S 0
  0  t0 = lt.u32 9, A.n
  1  unless t0 park until 5
  2  t1 = mul.u32 A.n, 2
  3  A.n = rem.u32 t1, 7
  4  repeat 0
)");
}

TEST(Listing, FallWorksInItsColumns) {
    EXPECT_EQ(vectorListing(test::readFile(test::sourcePath("bench/games/fall/fall.drs"))),
              R"(  0  Ball.vy = sub.f32 Ball.vy, 0.16350001
  1  Ball.y = div+add.f32 Ball.vy, 60, Ball.y
  2  t0 = lt.f32 Ball.y, 0.35
  3  unless t0 park until 14
  4  Ball.y = move.f32 0.35
  5  t1 = neg.f32 Ball.vy
  6  t0 = lt.f32 0.4, t1
  7  unless t0 park until 12
  8  Ball.impact = move.f32 t1
  9  Ball.hits = add.f32 Ball.hits, 1
 10  Ball.vy = mul.f32 t1, Ball.bounce
 11  park until 14
 12  join
 13  Ball.vy = move.f32 0
)");
}

TEST(Listing, LocalsAndHelpersCostNothing) {
    EXPECT_EQ(vectorListing(format("{}{}", kBall, R"(
        fn fall(ball: mut Ball, pull: f32, dt: f32) {
            let vy = ball.vy - pull * dt
            var y = ball.y
            y += vy * dt
            if y < 0 { y = 0 }
            ball.y = y
            ball.vy = vy
        }
        system S { update { let pull = f32.nearest(tick)  for e in query<Ball>() { fall(e.Ball, pull, dt) } } })")),
              R"(  0  Ball.vy = sub.f32 Ball.vy, r2
  1  Ball.y = mul+add.f32 Ball.vy, 0.016666668, Ball.y
  2  t0 = lt.f32 Ball.y, 0
  3  unless t0 park until 5
  4  Ball.y = move.f32 0
)");
}

TEST(Listing, WhatIsTheSameForAllRowsIsDoneOnce) {
    EXPECT_EQ(vectorListing(format("{}{}", kBall, R"(system S { update { for e in query<Ball>() {
        if (tick - 1) % 60 == 0 { e.Ball.y = f32.nearest(tick / 2) }
        if tick > 5 { e.Ball.vy = f32.nearest(tick - 5) }
    } } })")),
              R"(  0  unless once(eq) park until 2
  1  Ball.y = move.f32 r2
  2  join
  3  unless r3 park until 6
  4  t0 = sub.u32 r0, 5
  5  Ball.vy = nearest.u32 t0
)");
}

TEST(Explain, SaysWhyALoopRunsRowByRow) {
    EXPECT_EQ(obstacleTo("if !ecs.alive(world, e.Ball.other) { continue } e.Ball.y = e.Ball.other.Ball.vy + total"),
              "");
    EXPECT_EQ(obstacleTo("total += total * e.Ball.y"), "it assigns to 'total', which outlives one entity's turn");
    EXPECT_EQ(obstacleTo("e.Ball.y = e.Ball.other.Ball.y"),
              "it reads Ball.y of another entity, and also writes that field");
    EXPECT_EQ(obstacleTo("e.Ball.other.Ball.y = 1"), "it writes Ball.y of an entity that its query does not give it");
    EXPECT_EQ(obstacleTo("ecs.destroy(world, e)"), "the order of its calls to 'destroy' matters");
    EXPECT_EQ(obstacleTo("break"), "'break' ends it early");
    EXPECT_EQ(obstacleTo("return"), "'return' ends it early");
    EXPECT_EQ(obstacleTo("f()", "fn f() { f() }"), "f is recursive");
    std::string doubling = "fn f0(b: mut Ball) { b.y += 1 }";
    for (int i = 1; i < 30; i++) doubling += format(" fn f{0}(b: mut Ball) {{ f{1}(b) f{1}(b) }}", i, i - 1);
    EXPECT_EQ(obstacleTo("f29(e.Ball)", doubling), "it is too long, with the functions that it calls");

    const Game game(format(
        "{}fn f(w: World) {{ for e in query<Ball>() {{\n break }} }} system S {{ update {{ f(world) }} }}", kBall));
    const LoopReport report = game.systems->explain().at(0);
    EXPECT_EQ(format("{} {} {}:{} {}", report.system, report.function, report.where.line, report.where.column,
                     report.obstacleAt.line),
              "S f 2:27 3");
}

TEST(VectorCode, FallMatchesPlainCpp) {
    Game game(test::readFile(test::sourcePath("bench/games/fall/fall.drs")));
    for (int i = 0; i < 1100; i++) game.set(game.systems->instantiate("Marble").value(), "Ball.y", 1 + i % 100 * 0.09);
    Numbers heights = game.all("Ball.y"), hits(heights.size());
    game.run(400);
    for (std::size_t i = 0; i < heights.size(); i++) {
        float y = static_cast<float>(heights[i]), vy = 0;
        for (int tick = 0; tick < 400; tick++) {
            vy -= 9.81F / 60;
            y += vy / 60;
            if (y >= 0.35F) continue;
            y = 0.35F;
            hits[i] += -vy > 0.4F;
            vy = -vy > 0.4F ? -vy * 0.75F : 0;
        }
        heights[i] = y;
    }
    EXPECT_EQ(game.all("Ball.y"), heights);
    EXPECT_EQ(game.all("Ball.hits"), hits);
}

/// Mostly small numbers, so that branches go both ways, and now and then one from the edge of its type.
FieldValue anyValue(FieldType type, Random& random, Entity older) {
    return visitFieldType(type, [&]<class T>(T) {
        using Range = std::numeric_limits<T>;
        if constexpr (std::is_floating_point_v<T>) {
            const T edges[] = {0,
                               -T{0},
                               T{0.5},
                               T{-0.5},
                               T{2.5},
                               Range::infinity(),
                               Range::quiet_NaN(),
                               Range::denorm_min(),
                               Range::lowest(),
                               T{0x1p23} + 1};
            return FieldValue(random.below(8) == 0 ? edges[random.below(std::size(edges))]
                                                   : static_cast<T>(random.next() * 20 - 10));
        } else if constexpr (std::is_same_v<T, bool>) {
            return FieldValue(random.below(2) == 0);
        } else if constexpr (std::is_integral_v<T>) {
            const T edges[] = {0, Range::min(), Range::max(), Range::max() / 3};
            return FieldValue(random.below(300) == 0 ? edges[random.below(std::size(edges))]
                                                     : static_cast<T>(random.below(40) + 1));
        } else {
            return FieldValue(older);
        }
    });
}

/// Runs two ticks, and gives their errors and the exact bits that they leave, NaNs made alike.
std::string play(const std::string& source, std::uint32_t seed, bool vector, int& traps) {
    Game game(vector ? Backend::Auto : Backend::RowByRow, source);
    if (!game.systems) return game.messages();
    if (vector) {
        EXPECT_EQ(game.systems->explain().back().obstacle, "");
    }
    Random random(seed);
    const ComponentId id = *game.world.findComponent("V");
    const std::vector<FieldDef>& fields = game.world.definition(id).fields;
    std::vector<Entity> entities{Entity{}};
    for (std::uint32_t count = seed % 8 == 0 ? 1200 : 1 + random.below(200); count > 0; count--) {
        const Entity older = entities[random.below(static_cast<std::uint32_t>(entities.size()))];
        entities.push_back(game.create({"V", seed % 3 == 0 && random.below(4) == 0 ? "Transform" : "V"}));
        for (std::size_t field = 0; field < fields.size(); field++)
            game.world.set(entities.back(), id, field, anyValue(fields[field].type, random, older));
    }
    if (seed % 5 == 0) game.world.destroy(entities[1]);

    std::string story;
    for (int tick = 0; tick < 2; tick++) {
        const Status status = game.tick();
        traps += !status;
        if (!status) story += formatError(status.error());
    }
    for (std::size_t field = 0; field < fields.size(); field++) {
        Hasher hasher;
        for (const Entity entity : entities) {
            const FieldValue value = game.world.get(entity, id, field);
            hasher.integer(std::isnan(value.toNumber(fields[field].type)) ? 1 : value.as<std::uint64_t>());
        }
        story += format("{} {:x}\n", fields[field].name, hasher.digest());
    }
    return story;
}

TEST(VectorCode, GivesTheBitsAndTrapsOfTheRowInterpreter) {
    constexpr std::uint32_t kPrograms = 250;
    int traps = 0, ignored = 0;
    for (std::uint32_t seed = 1; seed <= kPrograms; seed++) {
        const std::string source = generateProgram(seed);
        const std::string expected = play(source, seed, false, traps);
        ASSERT_FALSE(expected.contains("[DS0")) << source << expected;
        for (const std::int64_t targets : {std::int64_t{HWY_STATIC_TARGET}, std::int64_t{0}}) {
            hwy::SetSupportedTargetsForTest(targets);
            ASSERT_EQ(play(source, seed, true, ignored), expected) << "seed " << seed << ", targets " << targets << "\n"
                                                                   << source;
        }
    }
    EXPECT_GT(traps, kPrograms / 10);
    EXPECT_LT(traps, kPrograms);
}

} // namespace
} // namespace rondo::drift
