// The rondo command, run as a user runs it.
#include "command.hpp"

#include <filesystem>

namespace rondo::cli {
namespace {

const std::string kBounce = test::sourcePath("examples/bounce");

TEST_F(Command, EveryExampleChecksCleanAndRewinds) {
    int games = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::sourcePath("examples"))) {
        if (entry.path().filename() != "game.json" && entry.path().filename() != "main.mjs") continue;
        games++;
        EXPECT_EQ(rondo({"check", entry.path(), "--json"}).out, "{\"ok\":true,\"diagnostics\":[]}\n") << entry.path();
        const auto result = rondo({"simulate", entry.path(), "--ticks", "240", "--verify-rewind"});
        EXPECT_EQ(result.status, 0) << result.err;
    }
    EXPECT_GT(games, 0);
}

TEST_F(Command, BouncesThousandsOfMarblesAsVectorCode) {
    EXPECT_TRUE(rondo({"check", kBounce, "--explain"}).err.contains("in system Fall, this loop runs as vector code"));
    const Json report = parse(rondo({"simulate", kBounce, "--ticks", "120", "--json"}));
    EXPECT_GT(report.find("snapshot")->find("entities")->items.size(), 4000U);
    EXPECT_EQ(report.find("fingerprint")->text, "b3dc38f72147782a")
        << "a change here changes every game's fingerprints";
}

TEST_F(Command, FingerprintsDoNotDependOnTheBackEndOrThreads) {
    const auto usual = rondo({"simulate", kBounce});
    ASSERT_EQ(usual.status, 0);
    EXPECT_EQ(rondo({"simulate", kBounce, "--backend", "interpreter", "--threads", "4"}).err, usual.err);
    EXPECT_EQ(rondo({"simulate", kBounce, "--backend", "quantum"}).status, 2);
}

TEST_F(Command, ExplainsWhatKeepsALoopScalarAndASystemAlone) {
    EXPECT_TRUE(rondo({"check", kBounce, "--explain"}).err.contains("Scatter runs alone: it calls ecs.instantiate"));
    const std::string herds = rondo({"check", test::sourcePath("bench/games/herds"), "--explain"}).err;
    EXPECT_TRUE(herds.contains("one entity at a time: it assigns to 'ahead'")) << herds;
    EXPECT_TRUE(herds.contains("system Goats can run beside Flock")) << herds;
}

TEST_F(Command, FingerprintsDoNotDependOnTheProcessorsFeatures) {
    writeClass(R"(sum = 0;
        update() {
            for (let i = 0; i < 2000; i++) {
                const x = Math.random() * 20;
                for (const value of [Math.sin(x), Math.cos(x), x ** 1.7, Math.exp(x), Math.log(x), Math.atan2(x, 3)])
                    this.sum = (this.sum + value * 2 ** 53 % 1009) % 1000003;
            }
            this.entity.rotate(this.sum, 1, 2);
        })");
    for (const std::string& game : {std::string("g/a.mjs"), kBounce}) {
        const std::vector<std::string> call{"simulate", game, "--ticks", "30"};
        const auto usual = rondo(call);
        ASSERT_TRUE(usual.err.contains("fingerprint")) << usual.err;
        EXPECT_EQ(rondo(call).err, usual.err);
        EXPECT_EQ(rondo(call, {"GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2"}).err, usual.err);
    }
}

TEST_F(Command, LogLinesAloneGoToStandardOutput) {
    writeClass(R"(update() { console.log('{%} "é"', 2); })");
    const auto result = rondo({"simulate", "g/a.mjs", "--ticks", "2"});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.out, "{%} \"é\" 2\n{%} \"é\" 2\n");
}

TEST_F(Command, JsonReportsAFailedTickAndTheWorldBeforeIt) {
    writeClass(
        "n = 0; update() { this.entity.translate(1, 0, 0); this.app.fire('step', ++this.n); console.log(this.n);\n"
        "if (this.n === 3) throw new Error('third'); }");
    const auto result = rondo({"simulate", "g/a.mjs", "--ticks", "9", "--json"});
    EXPECT_EQ(result.status, 1);
    const Json report = parse(result);
    EXPECT_EQ(report.find("ok")->dump(), "false");
    EXPECT_EQ(report.find("ticks")->number, 2);
    EXPECT_EQ(report.find("logs")->dump(), R"(["1","2","3"])");
    EXPECT_EQ(report.find("events")->items.size(), 2U);
    const Json& error = *report.find("error");
    EXPECT_TRUE(error.find("message")->text.contains("third"));
    EXPECT_EQ(error.find("file")->text, "g/a.mjs");
    EXPECT_EQ(error.find("line")->number, 4);
    EXPECT_EQ(error.find("entity")->text, "Main");
    EXPECT_EQ(error.find("tick")->number, 2);
    EXPECT_EQ(
        report.find("snapshot")->find("entities")->items[0].find("transform")->find("position")->find("x")->number, 2);
}

TEST_F(Command, KeepGoingPlaysOnAndStillFails) {
    writeClass("update() { console.log('on'); throw new Error('always'); }");
    const auto result = rondo({"simulate", "g/a.mjs", "--ticks", "3", "--keep-going"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.out, "on\non\non\n");
    EXPECT_TRUE(result.err.ends_with("the same happened 2 more times\n")) << result.err;
}

TEST_F(Command, EachKindOfMistakeGivesOneMessageWithItsPlace) {
    const std::string game =
        R"({"systems": ["a.drs"], "scenes": [{"id": "s", "entities": [{"id": "e", "scripts": [{"file": "a.mjs"}]}]}]})";
    struct Case {
        std::string game, script, system, place;
    };
    for (const Case& mistake : std::initializer_list<Case>{
             {"{\n  \"scenes\": [}", "", "", "g/game.json:2:14: "},
             {R"({"systems": ["b.drs"], "scenes": [{"id": "s"}]})", "", "", "g/game.json:1:14: "},
             {game, "update() { let = ; }", "", "g/a.mjs:3:"},
             {game, "update() { this.missing(); }", "", "g/a.mjs:3:"},
             {game, "initialize() { throw new Error('no'); }", "", "g/a.mjs:3:"},
             {game, "update() {\nwhile (true) {} }", "", "g/a.mjs:4:"},
             {game, "", "system S { update { let x = } }", "g/a.drs:1:29: "},
             {game, "", "system S { update { let x: f32 = true } }", "g/a.drs:1:34: "},
             {game, "", "system S { update {\nwhile true {} } }", "g/a.drs:2:1: "},
         }) {
        folder.write("g/game.json", mistake.game);
        writeClass(mistake.script);
        folder.write("g/a.drs", mistake.system);
        const auto result = rondo({"simulate", "g", "--ticks", "2"});
        EXPECT_EQ(result.status, 1) << result.err;
        EXPECT_EQ(result.out, "");
        EXPECT_TRUE(result.err.starts_with(mistake.place)) << result.err;
        EXPECT_EQ(result.err.find(": error: "), result.err.rfind(": error: ")) << result.err;
    }
}

TEST_F(Command, CallersAreNamedByPathsThatOpen) {
    writeClass("inner() { throw new Error('no'); }\nupdate() { this.inner(); }");
    EXPECT_TRUE(rondo({"simulate", "g/a.mjs"}).err.contains("called from update (g/a.mjs:4:"));
}

TEST_F(Command, AMainThatIsNoScriptIsAnError) {
    folder.write("a.mjs", "export class Main { update() {} }");
    EXPECT_TRUE(rondo({"simulate", "a.mjs"}).err.contains("[scripts.unknown-class]"));
}

TEST_F(Command, AnInputFileFeedsEachTick) {
    writeClass("update() { console.log(this.app.keyboard.isPressed(pc.KEY_W)); }");
    folder.write("in.json", R"([{}, {"events": [{"kind": "keydown", "code": "KeyW"}]}, {"pressed": ["jump"]}])");
    EXPECT_EQ(rondo({"simulate", "g/a.mjs", "--ticks", "4", "--inputs", "in.json", "--verify-rewind"}).out,
              "false\ntrue\ntrue\ntrue\n");

    folder.write("in.json", R"([{"axes": {"moveX": 2}}])");
    const auto refused = rondo({"simulate", "g/a.mjs", "--inputs", "in.json"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_TRUE(refused.err.starts_with("in.json:1:21: error: ")) << refused.err;
}

TEST_F(Command, CheckLooksAtEveryScene) {
    folder.write("game.json", R"({"scenes": [{"id": "a"}, {"id": "b", "entities": [{"id": "e", "parentId": "x"}]}]})");
    const auto result = rondo({"check", "."});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(result.err.starts_with("game.json:1:75: error: ")) << result.err;
}

TEST_F(Command, ALinkedModuleImportsFromWhereItLies) {
    folder.write("g/a.mjs", "import './b.mjs'; import { Script } from 'rondo'; export class Main extends Script {}");
    folder.write("g/b.mjs", "console.log('beside');");
    folder.write("links/b.mjs", "console.log('wrong');");
    std::filesystem::create_symlink("../g/a.mjs", folder.path() + "/links/a.mjs");
    const auto result = rondo({"simulate", "links/a.mjs", "--ticks", "1"});
    EXPECT_EQ(result.out, "beside\n");
    EXPECT_TRUE(result.err.starts_with("rondo: ran 1 tick;")) << result.err;
}

TEST_F(Command, AnAssetCannotLeaveTheGameByALink) {
    folder.write("g/game.json", R"({"assets": {"a": "a.png"}, "scenes": [{"id": "s"}]})");
    folder.write("g/inside.png", test::readFile(test::sourcePath("templates/2d/art/coin.png")));
    folder.write("outside.png", "");
    const auto checkLinkedTo = [&](const char* target) {
        std::filesystem::remove(folder.path() + "/g/a.png");
        std::filesystem::create_symlink(target, folder.path() + "/g/a.png");
        return rondo({"check", "g"});
    };
    EXPECT_EQ(checkLinkedTo("inside.png").status, 0);
    EXPECT_TRUE(checkLinkedTo("../outside.png").err.contains("[file.outside-game]"));
}

TEST_F(Command, SaysHowManyErrorsItLeftOut) {
    std::string keys;
    for (int i = 0; i < 53; i++) keys += "\"key" + std::to_string(i) + "\": 0, ";
    folder.write("game.json", "{" + keys + R"("scenes": [{"id": "s"}]})");
    EXPECT_TRUE(rondo({"check", "."}).err.ends_with("rondo: and 3 more errors\n"));
}

TEST_F(Command, AMissingGameFails) {
    for (const char* game : {"nowhere", "nowhere.mjs", "."}) {
        const auto result = rondo({"simulate", game, "--json"});
        EXPECT_EQ(result.status, 1);
        EXPECT_EQ(parse(result).find("error")->find("code")->text, "file.missing");
    }
}

TEST_F(Command, AWrongCallExitsWithTwo) {
    for (const std::vector<std::string>& call :
         std::initializer_list<std::vector<std::string>>{{},
                                                         {"simulat"},
                                                         {"simulate"},
                                                         {"simulate", kBounce, "--ticks", "-1"},
                                                         {"simulate", kBounce, "--ticks", "ten"},
                                                         {"check", kBounce, "--ticks", "1"},
                                                         {"check", kBounce, "--play", "soon"},
                                                         {"check", kBounce, "--play", "0s"},
                                                         {"check", kBounce, "--play", "25h"},
                                                         {"simulate", kBounce, "--expect-score", "nan"},
                                                         {"simulate", kBounce, "--inputs", "a", "--random-input"},
                                                         {"capture", kBounce, "--width", "0"},
                                                         {"capture", kBounce, "--quality", "best"}}) {
        const auto result = rondo(call);
        EXPECT_EQ(result.status, 2) << result.err;
        EXPECT_EQ(result.out, "");
    }
    EXPECT_EQ(rondo({"--help"}).status, 0);
}

TEST_F(Command, RunWithNoDisplayWritesThePictureThatCaptureDoes) {
    const auto ran = rondo({"run", kBounce, "--width", "160", "--height", "90"});
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_TRUE(ran.err.contains("/rondo-frame.png")) << ran.err;
    const auto capture = [&](const char* ticks) {
        EXPECT_EQ(rondo({"capture", kBounce, "--ticks", ticks, "--out", "a b.png", "--width", "160", "--height", "90"})
                      .status,
                  0);
        return test::readFile(folder.path() + "/a b.png");
    };
    const std::string picture = test::readFile(folder.path() + "/rondo-frame.png");
    EXPECT_TRUE(picture.starts_with("\x89PNG"));
    EXPECT_TRUE(picture == capture("60"));
    EXPECT_FALSE(picture == capture("30"));
    EXPECT_EQ(rondo({"capture", kBounce, "--out", "no/such/folder.png"}).status, 1);
}

} // namespace
} // namespace rondo::cli
