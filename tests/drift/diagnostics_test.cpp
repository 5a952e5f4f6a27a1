#include "game.hpp"

namespace rondo::drift {
namespace {

constexpr std::string_view kPrelude = "component Ball { y: f32, hits: u32 } component Tag {}\n";

/// In `source`, « and » mark what the one expected diagnostic must underline.
struct Mistake {
    std::string_view code, source, hint;
};

void expectOnly(const Mistake& mistake, std::string_view before = "", std::string_view after = "") {
    std::string source = format("{}{}{}{}", kPrelude, before, mistake.source, after);
    const std::size_t start = source.find("«");
    source.erase(start, std::string_view("«").size());
    const std::size_t end = source.find("»");
    source.erase(end, std::string_view("»").size());

    const Game game(source);
    SCOPED_TRACE(source + "\n" + game.messages());
    ASSERT_EQ(game.diagnostics.all().size(), 1U);
    const Error& error = game.diagnostics.all()[0];
    EXPECT_EQ(error.code, mistake.code);
    EXPECT_TRUE(error.where == game.files.find("a.drs")->locate(start, end - start));
    EXPECT_TRUE((error.message + error.hint).contains(mistake.hint));
    EXPECT_EQ(game.systems == nullptr, error.severity == Severity::Error);
}

void expectEach(std::initializer_list<Mistake> mistakes) {
    for (const Mistake& mistake : mistakes) expectOnly(mistake);
}

void expectEachInLoop(std::initializer_list<Mistake> mistakes) {
    for (const Mistake& mistake : mistakes)
        expectOnly(mistake, "system S {\n  update {\n    for e in query<Ball>() {\n      ",
                   "\n      e.Ball.y += 1\n    }\n  }\n}\n");
}

TEST(Diagnostics, Lexing) {
    expectEach({
        {"DS0001", "let A = «\"open»\nlet B = 1"},
        {"DS0002", "«/*» open"},
        {"DS0003", "let A = «'text'»", "double quotes"},
        {"DS0003", "«# a comment»", "//"},
        {"DS0003", "let A = «1e5»", "exponents"},
        {"DS0003", "let A = «90degs»", "'deg'"},
    });
}

TEST(Diagnostics, SyntaxOfDeclarations) {
    expectEach({
        {"DS0100", "«componnt» A { x: f32 }", "'component'"},
        {"DS0100", "fn f() {}\n«}»", "closes nothing"},
        {"DS0137", "«var» count = 0"},
        {"DS0102", "fn f() «{»\n  if true {\n}\nfn g() {}"},
        {"DS0112", "fn f(x«)» {}", "needs a type"},
        {"DS0112", "component A { x: «3» }"},
        {"DS0133", "system «S» { reads Ball }", "update"},
        {"DS0133", "system S { «write» Ball update {} }", "'writes'"},
        {"DS0133", "system S { reads Ball, «Tag» update {} }", "one name"},
        {"DS0133", "system S { update at «7Hz» {} }", "whole"},
        {"DS0134", "prefab P { Ball «}»", "Ball {}"},
        {"DS0136", "component A { @editor(range: «1m..9s») x: f32 }"},
    });
}

TEST(Diagnostics, SyntaxOfStatements) {
    expectEachInLoop({
        {"DS0115", "let a = 1«;»", "semicolons"},
        {"DS0115", "let a = (1 + «2»", "')'"},
        {"DS0115", "let a = 1 + «*» 2"},
        {"DS0115", "let «mut» a = 1", "'var'"},
        {"DS0115", "e.Ball.hits«++»", "+= 1"},
        {"DS0115", "let a = «.»5"},
        {"DS0115", "let a = e.Ball.y > 0 «?» 1 : 2", "'if'"},
        {"DS0115", "let a = e.Ball.hits «as» f32", "f32.nearest"},
        {"DS0115", "for i in 0..«=»9 {}", "leaves out"},
        {"DS0101", "if e.Ball.y > 0 «and» true {}", "&&"},
        {"DS0101", "if e.Ball.y «=» 1 {\n        e.Ball.y = 2\n      } else {\n      }", "=="},
        {"DS0101", "if e.Ball.y > «1»\n        e.Ball.y = 2\n      }"},
        {"DS0135", "for f in query<Ball> «{» }"},
        {"DS0135", "for f in query<Ball>().«withot»<Tag>() {}", "'without'"},
    });
}

TEST(Diagnostics, WhatIsNotSupportedIsSaidOnce) {
    expectEach({
        {"DS0900", "«data» T { x: f32 }\nfn f() -> T { return T { x: 1 } }", "records"},
        {"DS0900", "«enum» Mode { On, Off(f32) }\ncomponent A { mode: Mode }", "enums"},
        {"DS0900", "component A { target: «Entity?» }\nfn f(x: f32?) { if let y = x {} }", "options"},
        {"DS0900", "fn f(n: i32) { let a = u8.«checked»(n) }", "options"},
        {"DS0900", "fn f() { let a = «some»(1) }", "options"},
        {"DS0900", "fn f(x: f32) -> f32 {\n  return «match» x {\n    _ => 1\n  }\n}", "match"},
        {"DS0900", "fn f(xs: «List»<f32>) { let a = [1, 2] }", "lists"},
        {"DS0900", "import { f } from «\"./other\"»", "other files"},
        {"DS0900", "«event» Ding {}\non Ding as d {}\nfn f() { emit Ding {} }", "events"},
        {"DS0900", "«task» t() { await fixedTime(1s) }\nfn f() { spawn t() }", "tasks"},
        {"DS0900", "«state» A {\n  on Ding { become B }\n}\nstate B {}", "state machines"},
        {"DS0900", "system S { «uses» nav: NavGraph update {} }"},
        {"DS0301", "import { down } from «\"drift/input\"»\nfn f() { input.down(1) }", "not supported yet"},
    });
}

TEST(Diagnostics, Names) {
    expectEach({
        {"DS0204", "fn f(x: «float») -> float { return x + 1 }", "'f32'"},
        {"DS0205", "fn f(speed: f32) -> f32 { return «sped» * sped }", "'speed'"},
        {"DS0205", "fn f() -> f32 { return «sqrt»(2) }", "math.sqrt"},
        {"DS0205", "fn f() -> f32 { return «math».sqrt(2) }", "std/math"},
        {"DS0205", "fn f() -> f32 { return «dt» }", "parameter"},
        {"DS0205", "system Move { update {} } system S { after «Mve» update {} }", "'Move'"},
        {"DS0133", "system A { after «B» update {} } system B { after A update {} }", "A after B after A"},
        {"DS0206", "component A { x: f32, «x»: f32 }"},
        {"DS0209", "fn f() {} fn «f»() {}"},
        {"DS0287", "component «Ball» {}"},
        {"DS0287", "system S { update {} } system «S» { update {} }"},
        {"DS0284", "component A { x: f32, @id(«\"x\"») y: f32 }"},
        {"DS0235", "import { abs } from \"std/math\" let A = 1 fn f() { math.abs(math.«sin»(1)) }"},
        {"DS0236", "import { «sqr» } from \"std/math\" fn f() { math.sqrt(1) }", "'sqrt'"},
        {"DS0290", "import { «sin» } from \"std/math\""},
        {"DS0301", "import { sin } from «\"std/maths\"»", "'std/math'"},
        {"DS0139", "import { sprite } from «\"drift/2d\"»"},
        {"DS0286", "component «Heat» from host { x: f32 } fn f(h: Heat) {}"},
        {"DS0208", "component Transform from host { x: «f32» }", "f64"},
        {"DS0203", "prefab P { Ball { «hit»: 1 } }", "'hits'"},
    });
    expectEachInLoop({
        {"DS0203", "e.Ball.«yy» = e.Ball.yy + 1", "'y'"},
        {"DS0286", "for f in query<«Bal»>() { f.Ball.y = f.Bal.y }", "'Ball'"},
        {"DS0286", "e.«y» = 1", "e.Ball.y"},
        {"DS0285", "e.«Transform».x = e.Transform.y"},
        {"DS0248", "let b = «e.Ball»\n      b.y = 1"},
    });
}

TEST(Diagnostics, Types) {
    expectEachInLoop({
        {"DS0208", "let k: i32 = «1 + 2»"},
        {"DS0208", "e.Ball.y = «e.Ball.hits»", "f32.nearest(e.Ball.hits)"},
        {"DS0230", "let a = e.Ball.hits «*» e.Ball.y"},
        {"DS0230", "e.Ball.y «+=» e.Ball.hits", "f32.nearest"},
        {"DS0230", "let n = 10\n      for i in 0..«n» {}", "'n: u32'"},
        {"DS0231", "let a = e.Ball.y «+%» 1"},
        {"DS0222", "e.Ball.hits = «-1»"},
        {"DS0222", "e.Ball.hits += «0.5»"},
        {"DS0222", "let a: i8 = «128»", "-128 to 127"},
        {"DS0255", "if «e.Ball.hits» {}"},
        {"DS0258", "if e «==» e.Ball.y {}"},
        {"DS0259", "let a = «\"a\"» + \"b\""},
        {"DS0298", "let a = «20degC» + 1"},
        {"DS0201", "let a = 1\n      «a» = 2\n      a = 3", "'var'"},
        {"DS0903", "«e.Ball.y == 1»", "single ="},
    });
    expectEach({
        {"DS0202", "component A { x: f32 = «true» }"},
        {"DS0275", "let K = 1 component A { x: f32 = «K» }"},
        {"DS0297", "prefab P { Ball { y: «1 + 1» } }"},
        {"DS0239", "fn f() -> f32 { return 1 } let A = «f»()"},
        {"DS0240", "let A = B + 1 let B = «A» let C = A + B"},
        {"DS0222", "let A: u8 = 200 let B = «A + A»", "200 + 200"},
        {"DS0241", "let A = 1 fn f() { «A» = 2 }"},
        {"DS0238", "fn f() { «break» }"},
        {"DS0251", "fn «f»(x: bool) -> f32 { if x { return 1 } }"},
        {"DS0254", "fn f() -> u32 { return «true» }"},
        {"DS0254", "fn f() { return «1» }", "-> f32"},
        {"DS0262", "fn f(x: f32) { «f(1, 2)» }", "f(x: f32)"},
        {"DS0263", "import { min } from \"std/math\" fn f(n: u32) { math.min(«n», n) }", "f32.nearest(n)"},
        {"DS0249", "fn f(b: Ball) { f(«1») }"},
        {"DS0201", "fn f(b: Ball) { «b.y» = 1  b.hits = 1 }", "b: mut Ball"},
        {"DS0295", "fn f(e: Entity) { «e.Ball».y = e.Ball.y }", "World"},
        {"DS0295", "fn f() { for e in «query<Ball>()» { e.Ball.y = 1 } }"},
    });
}

TEST(Diagnostics, AccessAndEffects) {
    expectEach({
        {"DS0288",
         "fn f(b: mut Ball) { «b.y» = 1 }\nsystem S { reads Ball update { for e in query<Ball>() { f(e.Ball) } } }",
         "add 'writes Ball'"},
        {"DS0288", "system S { reads Ball update { for e in «query<Ball>().with<Tag>()» {} } }", "reads Tag"},
        {"DS0291", "system S { reads Ball reads «Tag» update { for e in query<Ball>().without<Tag>() {} } }"},
        {"DS0291", "system S { writes «Ball» update { for e in query<Ball>() {} } }"},
        {"DS0286", "system S { writes «Bal» update { for e in query<Ball>() { e.Ball.y = 1 } } }"},
        {"DS0260", "fn g(w: World, e: Entity) { «e.Ball.y» = 1 } @pure fn f(w: World, e: Entity) { g(w, e) }",
         "through g"},
        {"DS0902", "import { count } from \"drift/ecs\" fn f(w: World) { ecs.count(w, «\"Bal\"») }", "'Ball'"},
    });
    const Game fine(format("{}@pure fn f(b: mut Ball) {{ b.y += 1 }}\n"
                           "@deterministic @hot fn g(w: World) {{ for e in query<Ball>() {{ f(e.Ball) }} }}",
                           kPrelude));
    EXPECT_EQ(fine.messages(), "");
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
          constants + "let C5000 = 1", repeat(" ", 5 << 20)}) {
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
