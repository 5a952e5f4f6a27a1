// What the optimiser makes of small functions. conformance/scalar shows that it changes no result.
#include "game.hpp"

namespace rondo::drift {
namespace {

/// The IR of the function `f`.
std::string optimized(std::string_view source) {
    const Game game(source);
    if (!game.systems) return game.messages();
    const std::string text = game.systems->listing();
    const std::size_t first = text.find('\n', text.find("fn f ")) + 1;
    std::size_t end = first;
    while (end < text.size() && text[end] == ' ') end = text.find('\n', end) + 1;
    return "\n" + text.substr(first, end - first);
}

TEST(Optimizer, LocalRecordsLiveInRegisters) {
    EXPECT_EQ(optimized(R"(
        data Point { x: f32, y: f32 }
        data Line { from: Point, to: Point }
        fn minus(a: Point, b: Point) -> Point { return Point { x: a.x - b.x, y: a.y - b.y } }
        fn f(x: f32, y: f32) -> f32 {
            let line = Line { from: Point { x: 1, y: 2 }, to: Point { x: x, y: y } }
            let offset = minus(line.to, line.from)
            return offset.x * offset.y
        })"),
              R"(
  0  r2 = sub.f32 r0, 1
  1  r3 = sub.f32 r1, 2
  2  r4 = mul.f32 r2, r3
  3  return r4
)");
}

TEST(Optimizer, AnInlinedOptionIsOnlyABranch) {
    EXPECT_EQ(optimized(R"(
        fn half(n: u32) -> u32? { if n % 2 == 0 { return some(n / 2) } return none }
        fn f(n: u32) -> u32 { if let h = half(n) { return h } return 7 })"),
              R"(
  0  r1 = rem.u32 r0, 2
  1  r2 = eq.u32 r1, 0
  2  unless r2 jump 5
  3  r3 = div.u32 r0, 2
  4  jump 7
  5  r3 = move.u32 0
  6  jump 8
  7  return r3
  8  return 7
)");
}

TEST(Optimizer, ConditionsJumpStraightToTheirBranches) {
    EXPECT_EQ(optimized("fn f(a: f32, b: f32) -> f32 { if a < b && b < 9 { return a / 4 } return b }"),
              R"(
  0  r2 = lt.f32 r0, r1
  1  unless r2 jump 6
  2  r2 = lt.f32 r1, 9
  3  unless r2 jump 6
  4  r3 = mul.f32 r0, 0.25
  5  return r3
  6  return r1
)");
}

TEST(Optimizer, AnInnerLoopReadsTheOuterEntityOnce) {
    EXPECT_EQ(optimized(R"(
        component A { x: f32, near: u32 }
        fn f(world: World, reach: f32) {
            for a in query<A>() { for b in query<A>() { if b.A.x - a.A.x < reach * reach { b.A.near += 1 } } }
        })"),
              R"(
  0  r2 = mul.f32 r1, r1
  1  query A
  2  r3 = next else jump 16
  3  r4 = load r3.A.x
  4  query A
  5  r5 = next else jump 14
  6  r6 = load r5.A.x
  7  r7 = sub.f32 r6, r4
  8  r8 = lt.f32 r7, r2
  9  unless r8 jump 13
 10  r9 = load r5.A.near
 11  r10 = add.u32 r9, 1
 12  store r5.A.near, r10
 13  repeat 5
 14  end
 15  repeat 2
 16  end
 17  return
)");
}

TEST(Optimizer, LongAndDeepProgramsStillCompileAndRun) {
    std::string source = "component A { n: u32 } fn g0(n: u32) -> u32 { return n + 1 }\n", sum;
    for (int i = 1; i < 2000; i++) source += format("fn g{}(n: u32) -> u32 {{ return g{}(n) }}\n", i, i - 1);
    // So many values, alive for so long, get no registers.
    source += "system S { update { for e in query<A>() { let n = g1999(e.A.n)\n";
    for (int i = 0; i < 4000; i++) {
        source += format("let v{0} = n + {0}\n", i);
        sum += format("e.A.n += v{}\n", i);
    }
    Game game(source + sum + "} } }");
    const Entity entity = game.create({"A"});
    game.run();
    EXPECT_EQ(game.get(entity, "A.n"), 4000 * 4001 / 2);
}

} // namespace
} // namespace rondo::drift
