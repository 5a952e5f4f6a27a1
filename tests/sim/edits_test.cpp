// An inspector's edits: what they change, what they refuse, and that time travel repeats them.
#include "editing_fixture.hpp"
#include "saved_fixture.hpp"

#include <rondo/sim/recorder.hpp>
#include <rondo/sim/why.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

const Property* findProperty(const Property& group, std::span<const std::string> path) {
    if (path.empty()) return &group;
    const auto found = std::ranges::find(group.children, path.front(), &Property::name);
    return found == group.children.end() ? nullptr : findProperty(*found, path.subspan(1));
}

/// As the inspector has it.
std::string shown(const Running& game, const std::string& entity, std::string_view path) {
    const Property all = inspect(game.simulation, findByLabel(game.world(), entity));
    const Property* property = findProperty(all, editOf({}, path, "0").path);
    return property ? property->value.dump() : "absent";
}

/// Runs a tick with the edit, and gives the code of what was reported.
std::string apply(Running& game, const std::string& edit) {
    EXPECT_OK(game.simulation.step({.edits = {edit}}));
    const std::span<const Error> reports = game.simulation.outbox().reports();
    return reports.empty() ? "ok" : reports.front().code;
}

std::string apply(Running& game, const std::string& entity, std::string_view path, std::string_view value) {
    return apply(game, editOf(entity, path, value).text());
}

struct Case {
    const char *entity, *path, *value, *outcome = "ok";
};

constexpr Case kGoodEdits[] = {
    {"crate", "transform.position", "[1,2,3]"},
    {"crate", "transform.eulerAngles", "[0,30,0]"},
    {"crate", "transform.scale", "[2,0.1,1]"},
    {"crate", "components.Ball.y", "0.35"},
    {"crate", "components.Ball.hits", "255"},
    {"crate", "components.Ball.mood", R"("Cross")"},
    {"crate", "components.Ball.foe", R"("door")"},
    {"crate", "primitive.kind", R"("cone")"},
    {"crate", "primitive.color", R"({"r":1,"g":0.5,"b":0,"a":1})"},
    {"crate", "props.hp", "9"},
    {"crate", "props.fresh", R"("100%s ##")"},
    {"crate", "props.bag.1", "7"},
    {"crate", "scripts.spin.speed", "5"},
    {"crate", "scripts.spin.running", R"("by bus")"},
    {"crate", "scripts.spin.#secret", "3"},
    {"crate", "scripts.spin.axis", R"({"x":1,"y":0,"z":0})"},
    {"crate", "scripts.spin.legs.0.bent", "true"},
    {"box", "body3d.mass", "40"},
    {"box", "body3d.velocity", "[2,0,0]"},
    {"door", "behaviors.0.score", "50"},
    {"door", "behaviors.1.speed", "8"},
    {"door", "behaviors.1.side", R"("r")"},
    {"#0", "scene.ambientIntensity", "2"},
    {"crate", "scripts.spin.enabled", "false"},
    {"crate", "enabled", "false"},
};

TEST(Edits, ChangeEveryKindOfValueAndAreRepeatedByARewind) {
    Running game(editableGame(), {.verifyRewind = true});
    ASSERT_OK(game.status);
    std::vector<std::uint64_t> fingerprints;
    for (const auto& [entity, path, value, outcome] : kGoodEdits) {
        EXPECT_NE(shown(game, entity, path), value) << path;
        EXPECT_EQ(apply(game, entity, path, value), outcome) << path;
        EXPECT_EQ(shown(game, entity, path), value) << path;
        fingerprints.push_back(game.simulation.fingerprint());
    }
    for (std::size_t tick = fingerprints.size(); tick > 0; tick--) {
        ASSERT_OK(game.simulation.seek(tick));
        EXPECT_EQ(game.simulation.fingerprint(), fingerprints[tick - 1]) << tick;
    }
}

TEST(Edits, ComeBeforeEveryRuleOfTheirTick) {
    Running game(editableGame());
    ASSERT_OK(game.simulation.step({.edits = {editOf("crate", "scripts.spin.speed", "5").text(),
                                              editOf("crate", "scripts.spin.#secret", "3").text(),
                                              editOf("door", "behaviors.1.speed", "8").text()}}));
    EXPECT_EQ(shown(game, "crate", "scripts.spin.seen"), "15");
    EXPECT_EQ(shown(game, "door", "behaviors.1.(state)"), "8");
}

TEST(Edits, ABadOneIsReportedAndChangesNothing) {
    constexpr Case kBadEdits[] = {
        {"crat", "enabled", "false", "edit.unknown-entity"},
        {"#0", "enabled", "false", "edit.bad-path"},
        {"crate", "enabled", "0", "edit.bad-value"},
        {"crate", "transform", "[1,2,3]", "edit.bad-path"},
        {"crate", "transform.position", "[1,2]", "edit.bad-value"},
        {"crate", "transform.position", "[1,2,1e300]", "edit.bad-value"},
        {"box", "transform.position", "[1,2,1e9]", "physics.out-of-range"},
        {"box", "body3d.mass", "0", "edit.bad-value"},
        {"box", "body3d.type", R"("static")", "edit.fixed"},
        {"crate", "components.Ball.hits", "256", "edit.bad-value"},
        {"crate", "components.Ball.hits", "1.5", "edit.bad-value"},
        {"crate", "components.Ball.mood", R"("Sad")", "edit.bad-value"},
        {"crate", "components.Ball.foe", R"("nobody")", "edit.bad-value"},
        {"crate", "components.Bal.y", "1", "edit.bad-path"},
        {"crate", "primitive.width", "-1", "edit.bad-value"},
        {"crate", "props.bag.2", "1", "edit.bad-path"},
        {"crate", "props.__proto__", "1", "edit.bad-path"},
        {"crate", "scripts.spun.speed", "1", "edit.bad-path"},
        {"crate", "scripts.spin.sped", "1", "edit.bad-path"},
        {"crate", "scripts.spin.entity.name", R"("x")", "edit.bad-path"},
        {"crate", "scripts.spin.__proto__.update", "1", "edit.bad-path"},
        {"crate", "scripts.spin.speed", R"("fast")", "edit.bad-value"},
        {"crate", "scripts.spin.legs", R"([{"bent":true},{}])", "edit.bad-path"},
        {"door", "behaviors.2.speed", "1", "edit.bad-path"},
        {"door", "behaviors.0.speed", "1", "edit.bad-path"},
        {"door", "behaviors.1.speed", "10", "edit.bad-value"},
        {"door", "behaviors.1.sped", "1", "edit.bad-value"},
    };
    Running game(editableGame()), untouched(editableGame());
    const auto expectNoChange = [&](std::string_view what) {
        ASSERT_OK(untouched.run(1));
        EXPECT_EQ(game.simulation.fingerprint(), untouched.simulation.fingerprint()) << what;
    };
    for (const auto& [entity, path, value, outcome] : kBadEdits) {
        EXPECT_EQ(apply(game, entity, path, value), outcome) << path << " = " << value;
        expectNoChange(path);
    }
    for (const char* text :
         {"", "[]", "{", R"({"entity": "crate", "path": [], "value": 1})",
          R"({"entity": "crate", "path": [null], "value": 1})", R"({"entity": "crate", "path": ["a"]})"}) {
        EXPECT_EQ(apply(game, text), "edit.malformed") << text;
        expectNoChange(text);
    }
}

TEST(Edits, OneWhoseHookThrowsIsUndoneAndTheTickGoesOn) {
    Running game(editableGame());
    EXPECT_EQ(apply(game, "crate", "scripts.spin.speed", "-4"), "ok");
    EXPECT_EQ(apply(game, "crate", "enabled", "false"), "js.exception");
    EXPECT_EQ(game.simulation.outbox().reports().front().severity, Severity::Warning);
    EXPECT_EQ(shown(game, "crate", "enabled"), "true");
    EXPECT_EQ(shown(game, "crate", "scripts.spin.seen"), "-4");
}

TEST(Edits, AnOlderStyleOfScriptHearsOfThem) {
    Running game({{"game.json", gameWith(R"({"id": "e", "scripts": [{"file": "old.mjs", "name": "old"}]})")},
                  {"old.mjs", R"(import { createScript } from 'rondo';
                      export const Old = createScript('old');
                      Old.attributes.add('pace', { type: 'number', default: 1 });
                      Old.prototype.initialize = function () { this.on('attr:pace', (now, was) => console.log(was, now)); };)"}});
    ASSERT_OK(game.status);
    EXPECT_EQ(apply(game, "e", "scripts.old.pace", "4"), "ok");
    EXPECT_EQ(game.logs(), "1 4|");
    EXPECT_EQ(shown(game, "e", "scripts.old.pace"), "4");
}

struct Drifter {
    double speed = 1;
    Vec3 heading;
    RONDO_FIELDS(speed, heading)
};

TEST(Edits, ReachClassesInCpp) {
    SimulationOptions options;
    options.nativeClasses.add<Drifter>("drifter");
    Running game({{"game.json", gameWith(R"({"id": "e", "scripts": [{"name": "drifter"}]})")}}, options);
    EXPECT_EQ(apply(game, "e", "scripts.drifter.speed", "4"), "ok");
    EXPECT_EQ(apply(game, "e", "scripts.drifter.heading.1", "6"), "ok");
    EXPECT_EQ(apply(game, "e", "scripts.drifter.heading.3", "6"), "edit.bad-path");
    EXPECT_EQ(apply(game, "e", "scripts.drifter.heading", "[9, 9, true]"), "scripts.attribute");
    EXPECT_EQ(shown(game, "e", "scripts.drifter.speed"), "4");
    EXPECT_EQ(shown(game, "e", "scripts.drifter.heading.0") + shown(game, "e", "scripts.drifter.heading.1"), "06");
}

TEST(Edits, ABuiltInBehaviorTakesItsNewSpeed) {
    Running game({{"game.json", gameWith(R"({"id": "e", "body2d": {"type": "kinematic"},
        "behaviors": [{"kind": "patrol", "speed": 1, "distance": 99}]})",
                                         R"("dimension": "2d",)")}});
    EXPECT_EQ(apply(game, "e", "behaviors.0.speed", "60"), "ok");
    EXPECT_DOUBLE_EQ(game.world().worldPosition(game.world().findById("e")).x, 1);
}

TEST(Edits, AParamIsSavedAndLastsUntilTheGameFileChangesIt) {
    Running game(editableGame());
    EXPECT_EQ(apply(game, "door", "behaviors.1.speed", "8"), "ok");
    EXPECT_EQ(apply(game, "door", "behaviors.1.side", R"("r")"), "ok");
    EXPECT_EQ(shown(Resumed(editableGame(), game), "door", "behaviors.1.speed"), "8");

    ASSERT_TRUE(game.simulation.reload(Running::sources(editableGame("3"))).accepted);
    ASSERT_OK(game.run(1));
    EXPECT_EQ(shown(game, "door", "behaviors.1.(state)"), "19");
    EXPECT_EQ(shown(game, "door", "behaviors.1.side"), R"("r")");
}

TEST(Edits, AReplayHasThemAndWhyNamesTheInspector) {
    test::TempFolder folder;
    Diagnostics diagnostics;
    Game game(Running::sources(editableGame()), "game.json", diagnostics);
    Simulation simulation(game);
    ASSERT_TRUE(simulation.load(diagnostics));
    {
        Recorder recorder(simulation, {});
        ASSERT_OK(recorder.writeTo(folder.path() + "/a.replay"));
        ASSERT_OK(recorder.noteStart(simulation.start()));
        for (const InputFrame& input :
             {InputFrame{}, InputFrame{.edits = {editOf("crate", "scripts.spin.speed", "5").text()}}, InputFrame{}})
            ASSERT_OK(recorder.noteStep(input, simulation.step(input)));
        ASSERT_OK(recorder.finish());
    }
    const Result<Replay> replay = loadReplay(folder.path() + "/a.replay");
    ASSERT_OK(replay);
    const Result<Answer> answer = askWhy(*replay, {.tick = 3, .entity = "crate", .field = "spin.speed"});
    ASSERT_OK(answer);
    ASSERT_FALSE(answer->writes.empty());
    const Write& write = answer->writes.front();
    EXPECT_EQ(format("{} {} {} {}", write.tick, *write.before, *write.after, write.rule), "2 70 5 the inspector");
}

TEST(Inspecting, LeavesTheGameAsItWas) {
    Running game(editableGame()), untouched(editableGame());
    for (int tick = 0; tick < 5; tick++) {
        EXPECT_EQ(shown(game, "crate", "scripts.spin.initialized"), "absent");
        ASSERT_OK(game.run(1));
        ASSERT_OK(untouched.run(1));
    }
    EXPECT_EQ(game.simulation.fingerprint(), untouched.simulation.fingerprint());
    EXPECT_TRUE(inspect(game.simulation, Entity{99, 1}).children.empty());
}

} // namespace
} // namespace rondo::sim
