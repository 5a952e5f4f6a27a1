// The lines that each kind of rule draws.
#include "fixture.hpp"

namespace rondo::sim {
namespace {

Files drawing(const std::string& body) {
    return {{"main.mjs", "import { Color, Mat4, Script, Vec3 } from 'rondo';\n"
                         "export class Main extends Script { update() { const { app } = this; " +
                             body + " } }"}};
}

std::vector<DebugLine> linesOf(const Files& files) {
    Running game(files);
    EXPECT_OK(game.run(2));
    return {std::from_range, game.simulation.outbox().debugLines()};
}

TEST(DebugLines, EachKindOfRuleDrawsThem) {
    const std::vector<DebugLine> expected{{{1, 2, 0}, {4, 5, 0}, 0xff0000ff}};
    EXPECT_EQ(linesOf(drawing("app.drawLine(new Vec3(1, 2, 0), new Vec3(4, 5, 0), Color.RED);")), expected);
    EXPECT_EQ(linesOf(drawing("app.drawLines([new Vec3(1, 2, 0), new Vec3(4, 5, 0)], [Color.RED, Color.BLUE]);")),
              expected);
    EXPECT_EQ(linesOf(drawing("app.drawLineArrays([1, 2, 0, 4, 5, 0], [1, 0, 0, 1, 0, 0, 1, 1]);")), expected);
    EXPECT_EQ(linesOf({{"game.json", gameWith(R"({"id": "e", "behaviors": [{"kind": "script", "file": "e.js"}]})",
                                              R"("dimension": "2d",)")},
                       {"e.js", "() => ({state: 0, commands: [{kind: 'drawLine', from: {x: 1, y: 2}, to: {x: 4, y: 5},"
                                "color: '#ff0000'}]})"}}),
              expected);
    EXPECT_EQ(linesOf({{"game.json", gameWith("", R"("systems": ["a.drs"],)")},
                       {"a.drs", "import { line } from \"drift/debug\"\n"
                                 "system Draw { update { debug.line(1, 2, 0, 4, 5, 0, 1, 0, 0) } }"}}),
              expected);
}

TEST(DebugLines, BoxesAndSpheresAreWhereTheyAreAskedFor) {
    const std::vector<DebugLine> box = linesOf(drawing("app.drawWireAlignedBox(Vec3.ZERO, new Vec3(1, 2, 3), "
                                                       "Color.WHITE, true, null, new Mat4().setTranslate(9, 0, 0));"));
    ASSERT_EQ(box.size(), 12U);
    EXPECT_EQ(box.front(), (DebugLine{{9, 0, 0}, {10, 0, 0}}));
    EXPECT_EQ(box.back().to, (std::array{10.0, 2.0, 3.0}));

    const std::vector<DebugLine> sphere = linesOf(drawing("app.drawWireSphere(new Vec3(0, 5, 0), 2, Color.RED, 8);"));
    ASSERT_EQ(sphere.size(), 24U);
    for (const DebugLine& line : sphere) EXPECT_NEAR(length({line.to[0], line.to[1] - 5, line.to[2]}), 2, 1e-9);
}

TEST(DebugLines, BadOnesAreLeftOutOrRefusedAndTooManyAreDropped) {
    EXPECT_TRUE(linesOf(drawing("app.drawLine(new Vec3(NaN, 0, 0), Vec3.UP);")).empty());
    EXPECT_EQ(linesOf(drawing("for (let i = 0; i < 1200; i++) app.drawWireSphere(Vec3.ZERO, 1);")).size(),
              Outbox::kMostDebugLines);
    for (const char* body : {"app.drawLine();", "app.drawLines([Vec3.UP]);"})
        EXPECT_EQ(Running(drawing(body)).run(1).error().code, "js.exception") << body;
}

} // namespace
} // namespace rondo::sim
