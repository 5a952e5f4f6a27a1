// What the cases under mistakes/ cannot say.
#include "game.hpp"

namespace rondo::drift {
namespace {

TEST(Diagnostics, SeveralAreReportedInOneRun) {
    const auto lines = [](const Game& game) {
        std::string text;
        for (const Error& error : game.diagnostics.all()) text += format("{}:{} ", error.where.file, error.where.line);
        return text;
    };
    EXPECT_EQ(lines(Game({"fn f() {\n  let = 1\n  let b = 2\n  if { }\n}\ncomponent { }", "fn g( {}"}, {})),
              "a.drs:2 a.drs:4 a.drs:6 b.drs:1 ");
    EXPECT_EQ(lines(Game({"fn f() {\n  let a = x\n  let b = a + y\n}", "let A: u8 = 300"}, {})),
              "a.drs:2 a.drs:3 b.drs:1 ");
}

TEST(Diagnostics, AFailedProgramDefinesNothing) {
    const Game game("component A { x: f32 } fn f() { g() }");
    EXPECT_FALSE(game.systems);
    EXPECT_FALSE(game.world.findComponent("A"));
}

TEST(Diagnostics, WhatIsTooDeepOrTooLargeIsRefused) {
    const auto repeat = [](std::string_view text, int count = 20'000) {
        std::string result;
        for (int i = 0; i < count; i++) result += text;
        return result;
    };
    std::string constants;
    for (int i = 0; i < 5000; i++) constants += format("let C{} = C{}\n", i, i + 1);
    for (const std::string& source :
         {"let A = " + repeat("("), "let A = " + repeat("-") + "1", "let A = 1" + repeat(" + 1"),
          "let A = a" + repeat(".b"), "fn f() {" + repeat("if true {\n"), "fn f() { " + repeat("f("),
          "let A = " + repeat("["), "let A = " + repeat("R { a: "), "let A = " + repeat("match "),
          "let A = a" + repeat("?"), "let A = a" + repeat("[0]"), "let A = " + repeat("match a { _ => "),
          "let A: " + repeat("List<"), "let A: f32" + repeat("?"), "task t() {" + repeat("scope s {\n"),
          repeat("a ", 1'100'000), constants + "let C5000 = 1", repeat(" ", 5 << 20)}) {
        const Game game(source);
        ASSERT_EQ(game.diagnostics.all().size(), 1U) << game.messages();
        EXPECT_EQ(game.diagnostics.all()[0].code, "DS0901");
    }
    EXPECT_TRUE(Game("fn f(x: f32) { if x < 0 {}" + repeat(" else if x < 1 {}", 2000) + "}").systems);
}

TEST(Diagnostics, DamagedProgramsAreRefusedOrRun) {
    const std::string original = test::readFile(test::sourcePath("tests/drift/tour.drs"));
    Random random(11);
    int compiled = 0;
    for (int round = 0; round < 600; round++) {
        std::string source = original;
        const auto anyWord = [&] {
            const std::size_t start =
                source.find_first_of(" .(<", random.below(static_cast<std::uint32_t>(source.size() - 40))) + 1;
            return std::pair(start, source.find_first_of(" \n.,:()<>", start + 1) - start);
        };
        for (int damage = round % 3; damage >= 0; damage--) {
            const auto [from, length] = anyWord();
            const auto [to, replaced] = anyWord();
            source.replace(to, replaced, round % 4 == 0 ? "" : source.substr(from, length));
        }
        Game game({source}, {.work = 100'000});
        compiled += game.systems != nullptr;
        if (const Status status = game.tick(); !status) {
            EXPECT_GT(status.error().where.line, 0U) << source;
        }
    }
    EXPECT_GT(compiled, 10);
}

} // namespace
} // namespace rondo::drift
