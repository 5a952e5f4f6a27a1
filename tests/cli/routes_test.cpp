// `rondo test`: finding routes, what they can assert, and the reports.
#include "command.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

#include <filesystem>

namespace rondo::cli {
namespace {

constexpr const char* kNothing = R"({"ticks": []})";

/// Each kind of rule counts ticks in its own way.
class Routes : public Command {
protected:
    Routes() {
        folder.write("g/game.json", R"({"systems": ["fall.drs"], "inputActions": ["jump"], "scenes": [
            {"id": "main", "entities": [
                {"id": "ball", "tags": ["round"], "props": {"owner": {"name": "Ann", "age": 7}}, "components": {"Ball": {}}},
                {"id": "clock", "scripts": [{"file": "clock.mjs"}]},
                {"id": "door", "behaviors": [{"kind": "health", "maximum": 3}, {"kind": "script", "file": "door.js"},
                    {"kind": "script", "source": "() => ({state: 'second', commands: []});"}]}]},
            {"id": "cellar", "entities": [{"id": "rat"}]}]})");
        folder.write("g/fall.drs", "component Ball {\n y: f32\n}\nsystem Fall {\n writes Ball\n update {\n"
                                   "  for e in query<Ball>() { e.Ball.y += 0.35 }\n }\n}\n");
        folder.write("g/door.js", R"(({
            onStart: () => ({commands: [{kind: 'load', slot: 'a'}]}),
            onUpdate: ({state, pressed, loaded}) =>
                ({state: {jumps: (state?.jumps ?? 0) + pressed.length, key: state?.key ?? loaded?.[0].data?.key}}),
        }))");
        writeClock("console.log(`count ${this.count}.`);");
    }

    void writeClock(const std::string& alsoEachTick) {
        folder.write("g/clock.mjs", R"(import { Script } from 'rondo';
            export class Clock extends Script {
                static scriptName = 'clock';
                count = 0; list = [1, {a: 2, b: 3}]; #secret = 5; odd = NaN; luck = Math.random();
                update() { this.count++;
            )" + alsoEachTick + "} }");
    }

    /// The report on the only route, which has these assertions.
    Json play(const std::string& assertions) {
        folder.write("g/r.assertions.json", assertions);
        return child(parse(rondo({"test", "g", "--json"})), "routes").items.at(0);
    }

    Json playFirstTick(const char* moment) { return play(format(R"({{"ticks": [{{"tick": 1, {}}}]}})", moment)); }

    static std::string errorOf(const Json& report) {
        const Json& error = child(report, "error");
        return format("{} {}:{}", child(error, "code").text, child(error, "file").text, child(error, "line").number);
    }
};

TEST_F(Routes, OfEveryExamplePass) {
    const auto result = rondo({"test", test::sourcePath("examples"), "--threads", "2"});
    EXPECT_EQ(result.status, 0) << result.out;
    for (const auto& entry : std::filesystem::directory_iterator(test::sourcePath("examples"))) {
        if (!std::filesystem::exists(entry.path() / "game.json")) continue;
        EXPECT_TRUE(result.out.contains("pass  " + entry.path().filename().string() + "/")) << entry.path();
    }
}

TEST_F(Routes, AreFoundInAFixedOrderAndSelectedByName) {
    for (const char* name :
         {"g/tests/deep/c", "g/tests/b", "g/z", "g/a-b", "g/a", "g/art/no", "g/.no", "f/m/tests/a", "node_modules/no"})
        folder.write(format("{}.assertions.json", name), kNothing);
    folder.write("f/m/main.mjs", "import { Script } from 'rondo'; export class Main extends Script {}");
    std::filesystem::create_directory_symlink("..", folder.path() + "/g/tests/loop");

    EXPECT_EQ(rondo({"test", ".", "--list"}).out, "f/m/tests/a\ng/a\ng/a-b\ng/z\ng/tests/b\ng/tests/deep/c\n");
    EXPECT_EQ(rondo({"test", "g/game.json", "--list", "tests"}).out, "tests/b\ntests/deep/c\n");
    EXPECT_EQ(rondo({"test", ".", "--list", "a"}).out, "f/m/tests/a\ng/a\n");
    EXPECT_EQ(rondo({"test", ".", "--list", "deep/c", "g/a*"}).out, "g/a\ng/a-b\ng/tests/deep/c\n");
    EXPECT_TRUE(rondo({"test", "g/tests/deep"}).out.starts_with("pass  c (60 ticks"));
    const auto all = rondo({"test", ".", "--verify-rewind"});
    EXPECT_EQ(all.status, 0);
    EXPECT_TRUE(all.out.ends_with("6 routes: 6 passed\n")) << all.out;

    const auto unknown = rondo({"test", ".", "a", "nothing", "--json"});
    EXPECT_EQ(unknown.status, 2);
    EXPECT_EQ(errorOf(parse(unknown)), "test.unknown-route :0");
}

TEST_F(Routes, NoneOrHalfOfOneIsAFailure) {
    const auto none = rondo({"test", "g", "--json", "--junit", "out.xml"});
    EXPECT_EQ(none.status, 1);
    EXPECT_EQ(errorOf(parse(none)), "test.no-routes :0");
    EXPECT_TRUE(test::readFile(folder.path() + "/out.xml").contains(R"(tests="0")"));
    EXPECT_EQ(errorOf(parse(rondo({"test", "nowhere", "--json"}))), "file.missing :0");

    folder.write("stray.assertions.json", kNothing);
    folder.write("g/wni.inputs.json", "[]");
    folder.write("g/win.assertions.json", kNothing);
    const auto result = rondo({"test", ".", "--json"});
    EXPECT_EQ(result.status, 1);
    const std::vector<Json> routes = child(parse(result), "routes").items;
    ASSERT_EQ(routes.size(), 3U);
    EXPECT_EQ(errorOf(routes[0]), "test.no-game stray.assertions.json:0");
    EXPECT_EQ(child(routes[1], "status").text, "passed");
    EXPECT_EQ(errorOf(routes[2]), "test.orphan g/wni.inputs.json:0");
    EXPECT_EQ(errorOf(parse(rondo({"test", "g/win.assertions.json", "--json"}))), "game.not-a-game :0");
}

TEST_F(Routes, GiveTheirSeedSceneAndLengthToSimulateToo) {
    const auto simulated = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"simulate", "g", "--json"});
        return child(parse(rondo(flags)), "fingerprint").text;
    };
    const Json route = play(R"({"seed": 7, "scene": "cellar", "length": 5, "ticks": []})");
    EXPECT_EQ(child(route, "fingerprint").text, simulated({"--seed", "7", "--scene", "cellar", "--ticks", "5"}));
    EXPECT_EQ(child(route, "fingerprint").text, simulated({"--assertions", "g/r.assertions.json"}));
    EXPECT_EQ(simulated({"--assertions", "g/r.assertions.json", "--seed", "1", "--scene", "main", "--ticks", "60"}),
              simulated({}));

    EXPECT_EQ(child(play(kNothing), "ticks").number, 60);
    EXPECT_EQ(child(play(R"({"ticks": [{"tick": 70}]})"), "ticks").number, 70);
    folder.write("g/r.inputs.json", R"([{"ticks": 80}])");
    EXPECT_EQ(child(play(R"({"ticks": [{"tick": 70}]})"), "ticks").number, 80);
}

TEST_F(Routes, CanTakeTheirInputFromARecording) {
    folder.write("saves.json", R"({"progress": {"a": {"key": "gold"}}})");
    for (const char* scene : {"cellar", "main"}) {
        const Json recorded = parse(rondo({"simulate", "g", "--random-input", "--seed", "7", "--ticks", "45", "--scene",
                                           scene, "--saves", "saves.json", "--record", "g/r.replay", "--json"}));
        const Json route = play(kNothing);
        EXPECT_EQ(child(route, "status").text, "passed") << route.dump();
        EXPECT_EQ(child(route, "fingerprint").text, child(recorded, "fingerprint").text);
    }
    writeClock("this.count++;");
    folder.write("g/alone.replay", "");
    const Json edited = playFirstTick(R"("entities": [{"id": "clock", "scripts": {"clock": {"count": 2}}}])");
    EXPECT_EQ(child(edited, "status").text, "passed") << edited.dump();

    folder.write("g/r.replay", "this is no replay at all, however long it goes on");
    EXPECT_TRUE(errorOf(play(kNothing)).starts_with("replay."));
    folder.write("g/r.inputs.json", "[]");
    EXPECT_EQ(errorOf(play(kNothing)), "test.two-inputs g/r.replay:0");
}

TEST_F(Routes, CanAssertTheValuesOfEveryKindOfRule) {
    folder.write("g/r.inputs.json", R"([{"pressed": ["jump"], "ticks": 2}])");
    folder.write("g/r.saves.json", R"({"progress": {"a": {"key": "gold"}}})");
    const Json route = play(R"({"ticks": [
        {"tick": 1, "logs": ["count 1."], "counts": {"components": {"Ball": 1}, "tags": {"round": 1, "square": 0}},
         "entities": [{"id": "ball", "components": {"Ball": {"y": 0.35}}, "tags": ["round"], "velocity": {"y": 0},
                       "props": {"owner": {"age": {"$min": 7, "$max": 7}}, "price": {"$absent": true}}}]},
        {"tick": 5, "logs": ["count 2.", "t 5"], "noLogs": ["count 1.", "count 6."], "entities": [
            {"id": "clock", "scripts": {"clock": {"count": 5, "list": [1, {"b": 3}], "#secret": 5}}},
            {"id": "door", "state": {"jumps": 2, "key": "gold"}}, {"id": "door", "behavior": 2, "state": "second"},
            {"id": "rat", "exists": false}]}]})");
    EXPECT_EQ(child(route, "status").text, "passed") << route.dump();
}

TEST_F(Routes, NameEachMismatchWithBothValues) {
    for (const auto& [moment, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("entities": [{"id": "ball", "components": {"Ball": {"y": 1}}}])",
              "entities.ball.components.Ball.y is 0.35, and should be 1"},
             {R"("entities": [{"id": "ball", "components": {"Bal": {}}}])",
              "entities.ball.components.Bal is absent, and should be {}"},
             {R"("entities": [{"id": "ball", "props": {"owner": {"name": {"$absent": true}}}}])",
              R"(entities.ball.props.owner.name is "Ann", and should be absent)"},
             {R"("entities": [{"id": "ball", "x": {"$min": 1}}])", "entities.ball.x is 0, and should be at least 1"},
             {R"("entities": [{"id": "ball", "exists": false}])",
              R"(entities.ball is "present", and should be "missing")"},
             {R"("entities": [{"id": "clock", "scripts": {"clock": {"odd": {"$max": 1}}}}])",
              "entities.clock.scripts.clock.odd is nan, and should be at most 1"},
             {R"("entities": [{"id": "clock", "scripts": {"clock": {"list": [1]}}}])",
              R"(entities.clock.scripts.clock.list is [1,{"a":2,"b":3}], and should be [1])"},
             {R"("entities": [{"id": "door", "state": {"jumps": "0"}}])",
              R"(entities.door.state.jumps is 0, and should be "0")"},
             {R"("entities": [{"id": "door", "behavior": 0, "state": null}])",
              "entities.door.state is absent, and should be null"},
             {R"("counts": {"tags": {"round": {"$min": 2, "$max": 3}}})",
              "counts.tags.round is 1, and should be from 2 to 3"},
             {R"("counts": {"components": {"Bal": 0}})", "counts.components.Bal is absent, and should be 0"},
             {R"("logs": ["count", "1."])", R"(logs[1] is absent, and should be "1.")"},
             {R"("noLogs": ["unt"])", R"(noLogs[0] is "count 1.", and should be absent)"},
         }) {
        const Json route = playFirstTick(moment);
        EXPECT_EQ(child(route, "status").text, "failed") << moment;
        EXPECT_EQ(child(route, "failures").items.size(), 1U) << moment;
        EXPECT_EQ(child(child(route, "error"), "message").text, format("after 1 tick, {}", message));
    }
}

TEST_F(Routes, WithBadAssertionsDoNotStart) {
    for (const auto& [moment, code] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("score": {"$min": 2, "$max": 1})", "assert.bad-pattern"},
             {R"("score": {"min": 2})", "game.unknown-key"},
             {R"("entities": [{"id": "door", "state": {"$min": "a"}}])", "assert.bad-pattern"},
             {R"("entities": [{"id": "door", "state": {"$absent": false}}])", "assert.bad-pattern"},
             {R"("entities": [{"id": "door", "behavior": 1}])", "assert.unused-key"},
             {R"("entities": [{"id": "rat", "exists": false, "x": 1}])", "assert.unused-key"},
             {R"("score": )", "json.syntax"},
         }) {
        const Json route = playFirstTick(moment);
        EXPECT_EQ(errorOf(route), format("{} g/r.assertions.json:1", code)) << moment;
        EXPECT_EQ(child(route, "status").text + child(route, "fingerprint").dump(), "errornull");
    }
    EXPECT_EQ(errorOf(play("{\"ticks\": [],\n\"scene\": \"celar\"}")), "game.unknown-scene g/r.assertions.json:2");
    EXPECT_EQ(errorOf(play(R"({"length": 1, "ticks": [{"tick": 2}]})")), "assert.out-of-run g/r.assertions.json:1");
    EXPECT_EQ(errorOf(play(R"({"ticks": [{"tick": 1e15}]})")), "test.too-long :0");
}

TEST_F(Routes, AFailureShowsItsPlaceItsLogAndACommandThatRepeatsIt) {
    folder.write("g/it's $a.inputs.json", R"([{"pressed": ["jump"]}])");
    folder.write("g/it's $a.assertions.json",
                 "{\"ticks\": [{\"tick\": 20, \"entities\": [\n{\"id\": \"door\", \"state\": {\"jumps\": 9}}]}]}");
    const auto result = rondo({"test", "g"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.err, "");
    const std::string error =
        "g/it's $a.assertions.json:2:35: error: after 20 ticks, entities.door.state.jumps is 1, and should be 9";
    EXPECT_TRUE(result.out.starts_with("FAIL  it's $a (60 ticks")) << result.out;
    EXPECT_TRUE(result.out.contains("\n" + error)) << result.out;
    EXPECT_TRUE(result.out.contains(":\n      11 | count 11.\n")) << result.out;
    EXPECT_TRUE(result.out.contains("      20 | count 20.\nto run it again: rondo simulate g ")) << result.out;

    const std::string command =
        child(child(parse(rondo({"test", "g", "--json"})), "routes").items.at(0), "command").text;
    const auto again = test::runProcess({"/bin/sh", "-c", command}, {folder.path(), {"PATH=" + test::programPath("")}});
    EXPECT_EQ(again.status, 1);
    EXPECT_TRUE(again.err.starts_with(error)) << again.err;
}

TEST_F(Routes, AFailedTickStopsOnlyItsOwnRoute) {
    writeClock("if (this.count === 4) { console.log('last words'); throw new Error('boom'); }");
    folder.write("g/a.assertions.json", R"({"ticks": [{"tick": 9, "won": true}]})");
    folder.write("g/b.assertions.json", R"({"length": 3, "ticks": []})");
    const auto result = rondo({"test", "g"});
    EXPECT_EQ(result.status, 1);
    for (const char* part : {"ERROR a (stopped after 3 of 60 ticks)\ng/clock.mjs:6:", "on entity 'clock' at tick 3",
                             "4 | last words", "rondo capture g --ticks 3\n", "2 routes: 1 passed, 1 had an error\n"})
        EXPECT_TRUE(result.out.contains(part)) << part << " in:\n" << result.out;
}

TEST_F(Routes, UsersTextStaysTextInJUnitXml) {
    writeClock(R"(console.log('<a>&]]>\0\x1b[1m\r\n\uffff\ud800é');)");
    folder.write("g/a<\"&\n\x01\xff.assertions.json", R"({"ticks": [{"tick": 1, "sceneId": "</failure>"}]})");
    folder.write("g/b.assertions.json", kNothing);
    folder.write("g/c.inputs.json", "[]");
    const auto result = rondo({"test", "g", "--junit", "new/out.xml"});
    EXPECT_EQ(result.status, 1);
    const std::string xml = test::readFile(folder.path() + "/new/out.xml");
    for (
        const char* part : {
            R"(<testsuite name="g" tests="3" failures="1" errors="1" time=")",
            R"(<testcase name="a&lt;&quot;&amp;&#10;\x01\xff" classname="g")",
            R"(<failure type="assert.mismatch" message="after 1 tick, sceneId is &quot;main&quot;, and should be &quot;&lt;/failure&gt;&quot;">)",
            R"(1 | &lt;a&gt;&amp;]]&gt;\x00\x1b[1m\x0d\n\xef\xbf\xbf)",
            R"(--assertions $'g/a&lt;"&amp;\n\x01\xff.assertions.json')",
            R"(<error type="test.orphan")",
            "é\n</system-out>",
        })
        EXPECT_TRUE(xml.contains(part)) << part << " in:\n" << xml;
    for (const char byte : std::string_view("\0\x01\x1b\r\xed\xff", 6))
        EXPECT_FALSE(xml.contains(byte) || result.out.contains(byte)) << static_cast<int>(byte);

    const auto unwritable = rondo({"test", "g", "b", "--junit", "g/game.json/out.xml", "--json"});
    EXPECT_EQ(unwritable.status, 1);
    EXPECT_EQ(errorOf(parse(unwritable)), "file.unwritable :0");
}

} // namespace
} // namespace rondo::cli
