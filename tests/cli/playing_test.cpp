// Playing games from the command line: inputs, expectations, saves and random play.
#include "command.hpp"

#include <rondo/core/text.hpp>

namespace rondo::cli {
namespace {

/// A 2D game in which "hero" walks a unit a tick, and meets a coin that wins it on the second.
constexpr const char* kWalk = R"({"dimension": "2d", "inputActions": ["left", "right", "up", "down"], "scenes": [{
    "id": "main", "entities": [
    {"id": "hero", "body2d": {}, "collider2d": {}, "behaviors": [{"kind": "health", "maximum": 3},
        {"kind": "movement", "speed": 60, "left": "left", "right": "right", "up": "up", "down": "down"},
        {"kind": "winWhenCollected", "count": 5}]},
    {"id": "coin", "transform2d": {"x": 2.5}, "collider2d": {"sensor": true},
        "behaviors": [{"kind": "collectible", "score": 5}]}]}]})";

class Playing : public Command {
protected:
    /// A 3D game with one script in each scene, as s0.js and so on.
    void writeScripts(std::initializer_list<std::string> bodies) {
        std::string scenes;
        for (int i = 0; const std::string& body : bodies) {
            folder.write(format("s{}.js", i), format("({{ onUpdate(input) {{\n{}\n}} }})", body));
            scenes += format(
                R"({{"id": "s{0}", "entities": [{{"id": "door", "behaviors": [{{"kind": "script", "file": "s{0}.js"}}]}}]}},)",
                i++);
        }
        folder.write("game.json", R"({"inputActions": ["jump", "dash"], "scenes": [)" + scenes + "]}");
    }

    test::ProcessResult walk(const std::string& assertions, std::vector<std::string> flags = {}) {
        folder.write("game.json", kWalk);
        folder.write("in.json", R"([{"pressed": ["right"], "ticks": 3}])");
        folder.write("a.json", assertions);
        flags.insert(flags.begin(),
                     {"simulate", ".", "--ticks", "4", "--inputs", "in.json", "--assertions", "a.json", "--json"});
        return rondo(flags);
    }

    /// "code line:column" of the first error.
    static std::string errorOf(const test::ProcessResult& result) {
        const Json report = parse(result);
        const Json* error = report.find("error");
        if (!error) return "none";
        return format("{} {}:{}", error->find("code")->text, error->find("line")->number,
                      error->find("column")->number);
    }
};

TEST_F(Playing, TheExamplesAreWonByTheirRecordedInputs) {
    for (const auto& [name, score] : {std::pair("cavern", "112"), {"isles", "109"}}) {
        const std::string game = test::sourcePath("examples/") + name;
        const auto result =
            rondo({"simulate", game, "--inputs", game + "/win.inputs.json", "--assertions",
                   game + "/win.assertions.json", "--expect-win", "--expect-score", score, "--verify-rewind"});
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_TRUE(result.out.contains("Your best is")) << result.out;
        EXPECT_EQ(rondo({"simulate", game, "--ticks", "300", "--expect-win"}).status, 1);

        const auto played = rondo({"check", game, "--play", "20s", "--json"});
        EXPECT_EQ(parse(played).find("diagnostics")->dump(), "[]");
    }
}

TEST_F(Playing, AFrameReachesScriptsAsItWasWritten) {
    writeScripts(
        {"const {pressed, justPressed, axes, look, loaded} = input;\n"
         "return {commands: [{kind: 'log', message: JSON.stringify([pressed, justPressed, axes, look, loaded])}]};"});
    folder.write("in.json", R"([{"pressed": ["jump"]},
        {"pressed": ["dash"], "justPressed": ["dash"], "axes": {"moveX": -1}, "look": {"x": 3, "y": -4}, "ticks": 2,
         "loaded": [{"scope": "settings", "slot": "a", "data": {"n": 1}}]}])");
    EXPECT_EQ(rondo({"simulate", ".", "--ticks", "4", "--inputs", "in.json"}).out,
              R"([["jump"],[],{},{"x":0,"y":0},null]
[["dash"],["dash"],{"moveX":-1},{"x":3,"y":-4},[{"scope":"settings","slot":"a","data":{"n":1}}]]
[["dash"],[],{"moveX":-1},{"x":3,"y":-4},null]
[[],[],{},{"x":0,"y":0},null]
)");
}

TEST_F(Playing, AnUndeclaredActionFailsItsTickAndPointsAtItsFrame) {
    writeScripts({""});
    folder.write("in.json", "[{\"ticks\": 70},\n {\"pressed\": [\"jmup\"]}]");
    const auto result = rondo({"simulate", ".", "--inputs", "in.json", "--json"});
    EXPECT_EQ(errorOf(result), "input.undeclared-action 2:2");
    EXPECT_TRUE(result.err.starts_with("in.json:2:2: ")) << result.err;
    EXPECT_EQ(parse(result).find("ticks")->number, 70);
}

TEST_F(Playing, AssertionsThatHoldAreListed) {
    const auto result = walk(R"({"ticks": [
        {"tick": 4, "events": [], "score": 5, "won": true, "entities": [{"id": "coin", "active": false}]},
        {"tick": 0, "sceneId": "main", "events": [], "entities": [{"id": "hero", "x": 0, "health": 3}]},
        {"tick": 2, "entities": [{"id": "hero", "x": 2, "y": 0, "active": true}], "events": [
            {"kind": "contact", "entityId": "hero", "otherId": "coin", "phase": "enter", "normalX": -1, "normalY": 0},
            {"score": 5, "byId": "hero", "entityId": "coin", "kind": "collected"},
            {"kind": "win", "score": 5}]}]})",
                             {"--expect-score", "5", "--expect-win", "--verify-replay"});
    EXPECT_EQ(result.status, 0) << result.err;
    const Json report = parse(result);
    EXPECT_EQ(report.find("assertions")->dump(), R"({"score":true,"win":true,"ticks":true,"replay":true})");
    EXPECT_EQ(report.find("events")->items.at(2).dump(), R"({"kind":"win","score":5})");
    EXPECT_EQ(report.find("eventTicks")->dump(), "[1,1,1,2]");
    EXPECT_EQ(report.find("failures")->dump(), "[]");
    EXPECT_EQ(report.find("replay")->dump(), R"({"verified":true})");
}

TEST_F(Playing, EachKindOfMismatchIsNamedAndTheGameGoesOn) {
    for (const auto& [moment, path] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"("tick": 1, "sceneId": "other")", "sceneId"},
             {R"("tick": 1, "won": true)", "won"},
             {R"("tick": 1, "entities": [{"id": "hero", "x": 1.00000001}])", "entities.hero.x"},
             {R"("tick": 1, "entities": [{"id": "coin", "active": false}])", "entities.coin.active"},
             {R"("tick": 1, "entities": [{"id": "ghost"}])", "entities.ghost"},
             {R"("tick": 1, "events": [{"kind": "win", "score": 5}])", "events[0]"},
             {R"("tick": 2, "events": [])", "events[0]"},
             {R"("tick": 2, "events": [{"kind": "contact"}])", "events[0].entityId"},
         }) {
        const auto result = walk(format("{{\"ticks\": [{{{}}}]}}", moment));
        EXPECT_EQ(result.status, 1);
        EXPECT_TRUE(result.err.starts_with("a.json:1:")) << result.err;
        const Json report = parse(result);
        EXPECT_EQ(report.find("ok")->dump() + report.find("ticks")->dump(), "false4");
        ASSERT_EQ(report.find("failures")->items.size(), 1U) << moment;
        EXPECT_EQ(report.find("failures")->items[0].find("path")->text, path);
    }
    EXPECT_EQ(walk(R"({"tolerance": 0.5, "ticks": [{"tick": 1, "entities": [{"id": "hero", "x": 1.5}]}]})").status, 0);
    const Json report =
        parse(walk(R"({"ticks": [{"tick": 1, "entities": [{"id": "ghost"}]}]})", {"--expect-score", "4"}));
    EXPECT_EQ(report.find("assertions")->dump(), R"({"score":false,"win":true,"ticks":false,"replay":true})");
    EXPECT_EQ(report.find("failures")->dump(),
              R"([{"tick":1,"path":"entities.ghost","expected":"present","actual":"missing"}])");
}

TEST_F(Playing, AnAssertedSoundMayLeaveOutItsUsualValues) {
    folder.write("game.json", R"({"assets": {"ding": {}}, "scenes": [{"id": "s", "entities": [{"id": "a",
        "audioSource": {"assetId": "ding", "onEvent": "win"}, "behaviors": [{"kind": "winWhenCollected", "count": 0}]}]}]})");
    folder.write("a.json", R"({"ticks": [{"tick": 1, "events": [{"kind": "win", "score": 0},
        {"kind": "audio", "assetId": "ding", "voiceId": "effect:s:a:1:1"}]}]})");
    const auto result = rondo({"simulate", ".", "--assertions", "a.json"});
    EXPECT_EQ(result.status, 0) << result.err;
}

TEST_F(Playing, BadAssertionsStopTheGameFromStarting) {
    EXPECT_EQ(errorOf(walk(R"({"ticks": [{"tick": 1}, {"tick": 1}]})")), "assert.duplicate-tick 1:34");
    EXPECT_EQ(errorOf(walk(R"({"ticks": [{"tick": 1, "entites": []}]})")), "game.unknown-key 1:24");
    const auto late = walk(R"({"ticks": [{"tick": 5}]})");
    EXPECT_EQ(errorOf(late), "assert.out-of-run 1:21");
    EXPECT_EQ(parse(late).find("ticks")->number, 0);
}

TEST_F(Playing, AssertionsSeeA3dEntitysPlaceInTheWorld) {
    folder.write("game.json", R"({"scenes": [{"id": "s", "entities": [
        {"id": "floor", "transform3d": {"position": [0, -0.5, 2]}, "collider3d": {"halfExtents": [9, 0.5, 9]}},
        {"id": "hero", "transform3d": {"position": [0, 2, 3]}, "character3d": {}},
        {"id": "hat", "parentId": "hero", "transform3d": {"position": [0, 1, 1]}}]}]})");
    folder.write("a.json",
                 R"({"tolerance": 0.001, "ticks": [{"tick": 1, "entities": [{"id": "hero", "grounded": false}]},
        {"tick": 60, "entities": [{"id": "hero", "z": 3, "grounded": true}, {"id": "hat", "z": 4}]}]})");
    const auto result = rondo({"simulate", ".", "--assertions", "a.json"});
    EXPECT_TRUE(result.err.contains("2 expectations met")) << result.err;
}

TEST_F(Playing, SavesStartFromAFileAndEndInTheReport) {
    writeScripts(
        {R"(if (input.tick === 0) return {commands: [{kind: 'load', slot: 'a'}, {kind: 'load', slot: 'a', scope: 'settings'}]};
        if (input.loaded) return {commands: [{kind: 'save', slot: 'b', data: {at: input.tick, got: input.loaded.map((r) => r.data)}}]};)"});
    const std::string given = R"({"progress": {"a": {"n": 1}}})";
    folder.write("saves.json", given);
    const auto simulate = [&] {
        return rondo({"simulate", ".", "--saves", "saves.json", "--verify-rewind", "--json"});
    };
    EXPECT_EQ(parse(simulate()).find("saves")->dump(),
              R"({"progress":{"a":{"n":1},"b":{"at":1,"got":[{"n":1},null]}},"settings":{}})");
    EXPECT_EQ(test::readFile(folder.path() + "/saves.json"), given);

    folder.write("saves.json", R"({"progress": {"a b": {}}})");
    EXPECT_EQ(errorOf(simulate()), "save.bad-slot 1:15");
    folder.write("saves.json", R"({"progress": {"a": 1}})");
    EXPECT_EQ(errorOf(simulate()), "game.bad-value 1:20");
}

TEST_F(Playing, ATickThatFailsSavesNothing) {
    writeScripts({"return {commands: [{kind: 'save', slot: 't' + input.tick, data: {}}, ...input.tick ? [{kind: "
                  "'nothing'}] : []]};"});
    EXPECT_EQ(parse(rondo({"simulate", ".", "--json"})).find("saves")->dump(),
              R"({"progress":{"t0":{}},"settings":{}})");
}

TEST_F(Playing, RandomPlayFindsErrorsInEverySceneAndSaysHowToSeeThemAgain) {
    writeScripts({"if (input.justPressed.includes('dash') && input.tick > 99) input.nothing.here;",
                  "if (input.tick === 9) return {commands: [{kind: 'spawn', prefabId: 'gone'}]};"});
    EXPECT_EQ(rondo({"check", "."}).status, 0);
    const auto result = rondo({"check", ".", "--play", "10s", "--seed", "7", "--json"});
    EXPECT_EQ(result.status, 1);
    const Json report = parse(result);
    const std::vector<Json>& errors = report.find("diagnostics")->items;
    ASSERT_EQ(errors.size(), 2U) << result.err;
    EXPECT_EQ(errors[0].find("file")->text + errors[0].find("line")->text, "s0.js2");
    EXPECT_TRUE(errors[1].find("message")->text.contains("gone"));
    EXPECT_TRUE(result.err.contains("rondo simulate . --random-input --seed 7 --ticks 600 --scene s1\n")) << result.err;

    const auto again = [&](const char* scene) {
        const Json repeated = parse(
            rondo({"simulate", ".", "--random-input", "--seed", "7", "--ticks", "600", "--scene", scene, "--json"}));
        return repeated.find("error")->dump();
    };
    EXPECT_EQ(again("s0"), errors[0].dump());
    EXPECT_EQ(again("s1"), errors[1].dump());
    EXPECT_TRUE(again("s2").contains("game.unknown-scene"));
}

TEST_F(Playing, RandomPlayRanksScriptsAndWarnsOfIdsThatNoSceneHas) {
    writeScripts({"world.get('dor'); world.get('door'); return {commands: [{kind: 'log', message: 'unseen'}]};",
                  "for (let i = 0; i < 20000; i++);"});
    const auto result = rondo({"check", ".", "--play", "500ms"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.out, "");
    EXPECT_TRUE(result.err.contains("[check.missing-entity]") && result.err.contains("did you mean 'door'?"))
        << result.err;

    const Json play = *parse(rondo({"check", ".", "--play", "500ms", "--json"})).find("play");
    const std::vector<Json>& scripts = play.find("scripts")->items;
    ASSERT_EQ(scripts.size(), 2U);
    EXPECT_EQ(scripts[0].find("file")->text, "s1.js");
    EXPECT_EQ(scripts[0].find("calls")->number, 30);
    EXPECT_GT(scripts[0].find("work")->number, 2 * scripts[1].find("work")->number);
}

TEST_F(Playing, RandomPlayHasHandsForEveryPlayer) {
    writeClass("update() { if (this.app.players[2]?.wasPressed('jump')) throw new Error('the third'); }");
    EXPECT_EQ(rondo({"check", "g/a.mjs", "--play", "10s", "--players", "2"}).status, 0);
    const auto result = rondo({"check", "g/a.mjs", "--play", "10s", "--players", "3"});
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(result.err.contains("--random-input --seed 1 --ticks 600 --players 3\n")) << result.err;
    EXPECT_TRUE(
        rondo({"simulate", "g/a.mjs", "--random-input", "--ticks", "600", "--players", "3"}).err.contains("the third"));
}

TEST_F(Playing, RandomPlayPressesKeysForScriptClasses) {
    writeClass("update() { if (this.app.keyboard.isPressed(pc.KEY_E)) throw new Error('E'); }");
    EXPECT_EQ(rondo({"check", "g/a.mjs"}).status, 0);
    EXPECT_EQ(rondo({"check", "g/a.mjs", "--play", "10s"}).status, 1);
}

} // namespace
} // namespace rondo::cli
