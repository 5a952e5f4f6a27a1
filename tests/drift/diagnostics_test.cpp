// What the cases under mistakes/ cannot say.
#include "game.hpp"

#include <filesystem>
#include <set>

namespace rondo::drift {
namespace {

/// The codes that follow `lead` in a file, or in the files under a folder.
std::set<std::string> codesIn(std::string_view place, std::string_view lead) {
    std::vector<std::string> paths{test::sourcePath(place)};
    if (const std::string folder = paths[0]; std::filesystem::is_directory(folder)) {
        paths.clear();
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
            if (entry.is_regular_file()) paths.push_back(entry.path().string());
    }
    std::set<std::string> codes;
    for (const std::string& path : paths) {
        const std::string text = test::readFile(path), start = format("{}DS0", lead);
        for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos; at++)
            codes.insert(text.substr(at + lead.size(), 6));
    }
    return codes;
}

TEST(Diagnostics, EveryCodeIsDocumentedAndHasACase) {
    const auto emitted = codesIn("src/drift", "\""), documented = codesIn("docs/driftscript-errors.md", "| ");
    std::set<std::string> tested = codesIn("tests/drift/mistakes", "// ");
    for (const char* edits : {"tests/drift/reload_test.cpp", "tests/drift/reload_tasks_test.cpp"})
        for (const char* lead : {"\"", "\"ok "}) tested.merge(codesIn(edits, lead));
    for (const std::string& code : emitted) EXPECT_TRUE(documented.contains(code)) << code << " is not documented";
    for (const std::string& code : documented) EXPECT_TRUE(tested.contains(code)) << code << " has no case";
}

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

/// Each would overflow the stack, or take for ever, in a compiler that followed it naively.
TEST(Diagnostics, LongChainsOfDeclarationsAreCompiledOrRefused) {
    struct Chain {
        std::string_view link, last; ///< In these, $ is the link's number, and # the next one's.
        int length = 5000;
    };
    for (const auto& [link, last, length] : std::initializer_list<Chain>{
             {"data R$ : R# { f$: f32 }", "data R$ {}"},
             {"data R$ { a: R#, b: R# }", "data R$ {} fn f(r: R0) -> bool { return r == r }"},
             {"enum E$ { A(E#), B(E#) }", "enum E$ { A } fn f(e: E0) -> bool { return e == e }"},
             {"enum E$ { A(Result<E#, E#>) }", "enum E$ { A(E0), B } fn f(e: E0) -> bool { return e == e }"},
             {"let C$ = [C#, C#]", "let C$ = 1 fn f() { let a = C0 }", 60},
             {"let C$ = some(C#)", "let C$ = 1 fn f() -> bool { return C0 == C0 }", 150},
             {"@hot @pure fn f$() { f#() f#() }", "fn f$() {} system S { update { f0() } }"},
             {"task t$() { await t#() }", "task t$() {} system S { update { spawn t0() } }"},
             {"event E$ {} on E$ as e { emit E# {} }", "event E$ {} system S { update { emit E0 {} } }", 2000},
             {"state S$ { enter { become S# } }", "state S$ { enter { become S0 } }", 2000},
             {"fn f$() { g$() }", ""}}) {
        std::string source;
        for (int i = 0; i <= length; i++) {
            for (const char c : i < length ? link : last)
                source += c == '$' || c == '#' ? std::to_string(i + (c == '#')) : std::string(1, c);
            source += '\n';
        }
        SCOPED_TRACE(link);
        Game game({source}, {.work = 1'000'000});
        if (const Status status = game.tick(); !status) {
            EXPECT_GT(status.error().where.line, 0U) << formatError(status.error());
        }
    }
}

TEST(Diagnostics, AChainOfImportsHasALimit) {
    std::vector<ProgramFile> files(1100);
    for (int i = 0; i < 1100; i++)
        files[i] = {format("f{}.drs", i), format("import {{}} from \"./f{}\"", i + 1), i == 0};
    EXPECT_EQ(test::outcome(Game(files).tick()), "DS0901 f999.drs:1:16");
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
