// Reloading a whole game: behaviors, the game file's values, refusals, and the past.
#include "mixed_game.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/sim/difference.hpp>

namespace rondo::sim {
namespace {

class Reloading : public testing::Test {
protected:
    void start(Files given = MixedGame().files(), SimulationOptions options = {}) {
        files = std::move(given);
        ASSERT_OK(running.emplace(files, std::move(options)).status);
    }

    Simulation& game() { return running->simulation; }
    void run(int ticks) { ASSERT_OK(running->run(ticks)); }

    /// "ok", or the first error with its place.
    std::string reload(const Files& edited) {
        const Reload outcome = game().reload(Running::sources(edited));
        const Error* error = outcome.diagnostics.firstError();
        EXPECT_EQ(outcome.accepted, !error);
        if (!error) files = edited;
        message = error ? error->message : "";
        return error ? format("{} {}:{}", error->code, error->where.file, error->where.line) : "ok";
    }

    /// Of the first `from` in a file.
    std::string edit(const std::string& path, std::string_view from, std::string_view to) {
        Files edited = files;
        edited.at(path).replace(edited.at(path).find(from), from.size(), to);
        return reload(edited);
    }

    /// What the class, the behavior and the system have counted.
    std::string totals(const std::string& id = "crate") {
        const Json state = describeState(game());
        double byClass = -1;
        for (const Json& roster : child(state, "scripts").items)
            if (child(roster, "entity").text == id)
                byClass = child(child(child(roster, "instances").items.at(0), "fields"), "total").number;
        const Json& door = child(child(state, "scriptState"), format(R"(["{}","door",0])", game().sceneId()));
        return format("{} {} {}", static_cast<int>(byClass), child(door, "state").text,
                      running->number(id, "Ball", "total"));
    }

    Files files;
    std::optional<Running> running;
    std::string message;
};

TEST_F(Reloading, EveryKindOfRuleSwitchesAndKeepsItsValues) {
    start();
    run(3);
    ASSERT_EQ(reload(MixedGame{.classStep = 10, .behaviorStep = 100, .systemStep = 1000, .extraFields = 1}.files()),
              "ok")
        << message;
    EXPECT_EQ(totals(), "3 3 3");
    run(2);
    EXPECT_EQ(totals(), "23 203 2003");
    EXPECT_EQ(running->number("crate", "Ball", "extra0"), 7);
    EXPECT_TRUE(child(describeState(game()), "gameRevision").text.starts_with("script:"));
}

TEST_F(Reloading, UnchangedFilesAreNoReload) {
    start();
    const Reload outcome = game().reload(Running::sources(files));
    EXPECT_TRUE(outcome.accepted && outcome.changed.empty() && game().history().reloads().empty());
}

TEST_F(Reloading, OneBrokenFileLeavesAllTheOldCodeRunning) {
    start();
    run(1);
    for (const auto& [path, text] : MixedGame().files()) {
        Files edited = MixedGame{5, 5, 5, 5, 5, 5, 1}.files();
        edited[path] += " ) oops";
        const std::uint64_t before = game().fingerprint();
        EXPECT_TRUE(reload(edited).contains(" " + path + ":")) << path << message;
        edited.erase(path);
        EXPECT_NE(reload(edited), "ok") << path;
        EXPECT_EQ(game().fingerprint(), before) << path;
        run(1);
    }
    EXPECT_EQ(totals(), "6 6 6");
}

TEST_F(Reloading, ABehaviorKeepsItsTimersAndDoesNotStartAgain) {
    start({{"game.json", gameWith(R"({"id": "a", "behaviors": [{"kind": "script", "source": ")"
                                  "({onStart() { after(3, 'ring'); return {state: 'first'}; },"
                                  "ring: ({state}) => ({commands: [{kind: 'log', message: 'old ' + state}]})})"
                                  R"("}]})")}});
    run(2);
    ASSERT_EQ(edit("game.json", "'first'", "'second'"), "ok") << message;
    ASSERT_EQ(edit("game.json", "'old '", "'new '"), "ok") << message;
    run(2);
    EXPECT_TRUE(running->logs().contains("new first")) << running->logs();
}

TEST_F(Reloading, ABehaviorCannotChangeBetweenFunctionAndObject) {
    start();
    Files edited = files;
    edited["door.js"] = "({state}) => ({state, commands: []})";
    EXPECT_EQ(reload(edited), "reload.behavior-shape door.js:1");
}

TEST_F(Reloading, BuiltInBehaviorsTakeNewParameters) {
    start({{"game.json", gameWith(R"({"id": "a", "body2d": {"type": "kinematic"}, "behaviors": [
        {"kind": "patrol", "speed": 1, "distance": 100}, {"kind": "health", "maximum": 9}]})",
                                  R"("dimension": "2d",)")}});
    run(1);
    ASSERT_EQ(edit("game.json", R"("speed": 1)", R"("speed": 6)"), "ok") << message;
    ASSERT_EQ(edit("game.json", R"("maximum": 9)", R"("maximum": 4)"), "ok") << message;
    run(1);
    const Json entity = child(describeState(game()), "entities").items.at(0);
    EXPECT_EQ(child(entity, "velocityX").number, 6);
    EXPECT_EQ(child(entity, "health").number, 4);
}

TEST_F(Reloading, EditedValuesReachLiveEntitiesSpawnsAndLaterScenes) {
    start();
    ASSERT_OK(game().step({.pressed = {"coin"}}));
    run(1);
    ASSERT_EQ(reload(MixedGame{.attribute = 10, .param = 20, .rate = 30, .extraFields = 2}.files()), "ok") << message;
    ASSERT_OK(game().step({.pressed = {"coin"}}));
    EXPECT_EQ(totals(), "12 22 32");
    EXPECT_EQ(totals("coin#1"), "11 22 31");
    run(1);
    EXPECT_EQ(totals("coin#2"), "10 42 30");
    EXPECT_FALSE(toJson(game()).contains("rate 1"));

    ASSERT_OK(game().step({.pressed = {"go"}}));
    run(1);
    EXPECT_EQ(totals(), "10 20 30");
}

TEST_F(Reloading, OnlyTheEditedFieldsOfAComponentAreWritten) {
    start({{"a.drs", "component A {\n x: i32 = 1\n y: i32 = 2\n to: Entity\n}\ncomponent B {\n z: i32 = 3\n}\n"
                     "system Up {\n writes A\n update {\n for e in query<A>() {\n e.A.x += 1\n}\n}\n}\n"},
           {"game.json",
            gameWith(R"({"id": "a", "components": {"A": {"x": 10, "y": 20}}})", R"("systems": ["a.drs"],)")}});
    run(1);
    ASSERT_EQ(edit("game.json", R"("x": 10, "y": 20})", R"("x": 1e1, "to": "a"}, "B": {"z": 5})"), "ok") << message;
    EXPECT_TRUE(toJson(game()).contains(R"({"A":{"x":11,"y":2,"to":"a"},"B":{"z":5}})")) << toJson(game());
    ASSERT_EQ(edit("game.json", R"(, "B": {"z": 5})", ""), "ok") << message;
    EXPECT_FALSE(toJson(game()).contains(R"("B")"));

    EXPECT_EQ(edit("game.json", R"("to": "a")", R"("to": "b")"), "game.unknown-entity game.json:2");
    EXPECT_EQ(edit("game.json", "1e1", "true"), "game.bad-value game.json:2");
    EXPECT_EQ(edit("a.drs", " to: Entity\n", ""), "game.unknown-field game.json:2");

    Files renamed = files;
    renamed["a.drs"] =
        "component A {\n @id(\"x\") w: i32 = 1\n y: i32 = 2\n to: Entity\n}\ncomponent B {\n z: i32 = 3\n}\n";
    renamed["game.json"].replace(renamed["game.json"].find(R"("x")"), 3, R"("w")");
    ASSERT_EQ(reload(renamed), "ok") << message;
    EXPECT_EQ(running->number("a", "A", "w"), 11);
}

TEST_F(Reloading, APrefabThatHasNoInstanceYetIsCheckedAndRevised) {
    start({{"gun.mjs", "import { Script } from 'rondo'; export class Gun extends Script { update() { "
                       "this.app.instantiate('shot'); } }"},
           {"shot.mjs", "import { Script } from 'rondo'; export class Shot extends Script { speed = 0; initialize() { "
                        "console.log('old', this.speed); } }"},
           {"game.json",
            gameWith(R"({"id": "gun", "scripts": [{"file": "gun.mjs"}]})", R"("prefabs": {"shot": {"entities":
                [{"id": "tip", "scripts": [{"file": "shot.mjs", "attributes": {"speed": 1}}]}]}},)")}});
    EXPECT_EQ(edit("shot.mjs", "speed = 0", "speed = = 0"), "js.syntax shot.mjs:1");
    ASSERT_EQ(edit("shot.mjs", "old", "new"), "ok") << message;
    ASSERT_EQ(edit("game.json", R"("speed": 1)", R"("speed": 2)"), "ok") << message;
    run(1);
    EXPECT_EQ(running->logs(), "new 2|");
    ASSERT_EQ(edit("game.json", R"("speed": 2)", R"("speed": 3)"), "ok") << message;
    EXPECT_TRUE(toJson(game()).contains(R"("speed":3)"));
}

TEST_F(Reloading, OtherEditsOfTheGameFileAskForARestart) {
    start({{"game.json", gameWith(R"({"id": "a", "transform3d": {"position": [0, 1, 0]}},
                                     {"id": "b", "behaviors": [{"kind": "health"}]})")}});
    const auto refusal = [this](std::string_view from, std::string_view to) {
        const std::string outcome = edit("game.json", from, to);
        return outcome.starts_with("reload.needs-restart") ? outcome.substr(outcome.find(':') + 1) + " " + message
                                                           : outcome;
    };
    EXPECT_EQ(refusal("0, 1, 0", "0, 2, 0"),
              "2 a reload cannot change 'scenes[main].entities[a].transform3d.position[1]'");
    EXPECT_EQ(refusal(R"({"id": "b")", R"({"id": "c"}, {"id": "b")"),
              "3 a reload cannot add 'scenes[main].entities[c]'");
    EXPECT_EQ(refusal(R"({"kind": "health"})", ""), "3 a reload cannot remove 'scenes[main].entities[b].behaviors[0]'");
    EXPECT_EQ(refusal("health", "collectible"),
              "3 a reload cannot change 'scenes[main].entities[b].behaviors[0].kind'");
    EXPECT_EQ(refusal("{", R"({"tickRate": 30,)"), "1 a reload cannot add 'tickRate'");
    EXPECT_EQ(refusal("0, 1, 0", "0, 1.0, /* the same */ 0"), "ok");
}

TEST_F(Reloading, AFailedTickIsTriedAgainAfterAFix) {
    start();
    run(2);
    ASSERT_FALSE(game().step({.pressed = {"behavior", "coin"}}));
    ASSERT_EQ(edit("door.js", "throw new Error('behavior')", ""), "ok") << message;
    ASSERT_OK(game().stepAgain());
    EXPECT_EQ(totals("coin#1"), "0 3 0");
    EXPECT_EQ(test::outcome(game().stepAgain()), "sim.future-tick");
}

TEST_F(Reloading, ThePastKeepsItsCodeUntilItIsPlayedOn) {
    start(MixedGame().files(), {.history = {.keyframeInterval = 3, .memoryCap = 0}});
    run(4);
    ASSERT_EQ(reload(MixedGame{.classStep = 10, .behaviorStep = 10, .systemStep = 10, .extraFields = 1}.files()), "ok")
        << message;
    ASSERT_OK(game().step({.pressed = {"coin"}}));
    run(2);
    ASSERT_OK(game().seek(2));
    EXPECT_EQ(&game().game(), &running->game);
    EXPECT_FALSE(toJson(game()).contains("extra0"));
    ASSERT_OK(game().seek(5));
    EXPECT_EQ(totals(), "14 14 14");

    ASSERT_OK(game().seek(2));
    while (game().canStepAgain()) ASSERT_OK(game().stepAgain());
    EXPECT_EQ(totals(), "52 52 52");
    EXPECT_EQ(totals("coin#1"), "20 52 20");
    ASSERT_EQ(game().history().reloads().size(), 1U);
    EXPECT_EQ(game().history().reloads()[0].tick, 2U);
}

TEST_F(Reloading, ThePastRunsOnWithItsOwnCodeIfTheNewestCannotTakeOver) {
    start({{"game.json", gameWith(R"({"id": "a", "components": {"A": {}}})", R"("systems": ["a.drs"],)")},
           {"a.drs", "component A {\n x: i32 = 1\n y: i32 = 2\n}\n"}});
    run(2);
    ASSERT_EQ(edit("a.drs", " y: i32 = 2\n", ""), "ok") << message;
    ASSERT_EQ(edit("a.drs", "}", " y: bool = true\n}"), "ok") << message;
    ASSERT_OK(game().seek(1));
    run(1);
    ASSERT_EQ(game().outbox().reports().size(), 1U);
    EXPECT_EQ(running->number("a", "A", "y"), 2);
    run(1);
    EXPECT_TRUE(game().outbox().reports().empty());
}

} // namespace
} // namespace rondo::sim
