// Several players' input, as every kind of rule reads it, and what rules ask of their devices.
#include "saved_fixture.hpp"
#include "scene_helpers.hpp"

#include <rondo/sim/inputs.hpp>

namespace rondo::sim {
namespace {

Vec3 placeOf(const Running& game, std::string_view id) {
    return game.world().worldPosition(game.world().findById(id));
}

std::string cuesOf(const Running& game) {
    std::string text;
    for (const Cue& cue : game.simulation.outbox().cues()) text += cue.kind + cue.details + " ";
    return text;
}

/// An entity of player 1's with a rule of each kind.
Files everyKind(const std::string& update, const std::string& commands, const std::string& system,
                const std::string& imports, const std::string& camera = R"("camera3d": {})") {
    return {{"game.json", gameWith(R"({"id": "team", "player": 1}, {"id": "eye", )" + camera + R"(},
                {"id": "hero", "parentId": "team", "scripts": [{"file": "a.mjs"}], "components": {"Seen": {}},
                 "behaviors": [{"kind": "script", "file": "b.js"}]})",
                                   R"("players": 2, "systems": ["c.drs"],)")},
            {"a.mjs",
             classWith(
                 "initialize() { this.input = this.entity.input; app.on('controlLabel', (e) => console.log(e.label)); }"
                 "update() { const { input } = this; " +
                 update + " }")},
            {"b.js", "input => ({state: null, commands: " + commands + "})"},
            {"c.drs", "import { player, playerOf, " + imports +
                          " } from \"drift/input\"\n"
                          "component Seen { value: f32 = 0 }\n"
                          "system See { uses actions: Actions\n update { for e in query<Seen>() {\n"
                          "let own = input.player(actions, input.playerOf(e))\n" +
                          system + "\n} } }"}};
}

TEST(Players, EveryKindReadsItsOwnPlayerAndTheOthers) {
    const Files files = everyKind(
        "console.log(input.index, input.axis('moveX'), input.wasPressed('jump'), app.players.map((p) => "
        "+p.present).join(''));",
        "[{kind: 'log', message: [input.player, input.axes.moveX, input.players.map(p => p.pressed.length)].join()}]",
        "e.Seen.value = input.axisValue(own, \"moveX\")", "axisValue");
    Running game(files, {.verifyRewind = true});
    ASSERT_OK(game.status);
    const InputFrame frame{.pressed = {"fire"},
                           .axes = {{"moveX", 1}},
                           .others = {{.justPressed = {"jump"}, .axes = {{"moveX", -0.5}}}, {.absent = true}}};
    ASSERT_OK(game.simulation.step(frame));
    EXPECT_EQ(game.logs(), "1,-0.5,1,0,0|1 -0.5 true 110|");
    EXPECT_EQ(game.number("hero", "Seen", "value"), -0.5);
    EXPECT_EQ(logsOver(game, 1), "1,,0,0|1 0 false 11|");

    Resumed resumed(files, game);
    EXPECT_EQ(resumed.warnings(), "");
    EXPECT_EQ(differenceOf(game, resumed), "");
}

TEST(Players, EveryKindAimsThroughThePlayersCamera) {
    Running game(everyKind("console.log(input.aim()?.toArray().map(Math.round).join() ?? 'none');",
                           "[{kind: 'log', message: String(input.aim && Math.round(input.aim.z))}]",
                           "e.Seen.value = input.aimX(own, 0)", "aimX",
                           R"("camera3d": {"projection": {"fov": 90}}, "transform3d": {"position": [1, 10, 0]})"));
    ASSERT_OK(game.status);
    ASSERT_OK(game.simulation.step({.others = {{.pointer = ViewPoint{0.5, -0.5}}}}));
    EXPECT_EQ(game.logs(), "-20|11,0,-20|");
    EXPECT_NEAR(game.number("hero", "Seen", "value"), 11, 1e-4);
    ASSERT_OK(game.simulation.step({.pointer = ViewPoint{0, -1}, .others = {{.pointer = ViewPoint{0, 0.1}}}}));
    EXPECT_EQ(game.logs(), "null|none|") << "above the horizon";
}

TEST(Players, InTwoDimensionsMovementAndAimFollowTheSeat) {
    Running game({{"game.json", gameWith(R"j({"id": "eye", "camera2d": {"height": 8}, "transform2d": {"x": 3, "y": 0}},
        {"id": "team", "player": 1},
        {"id": "a", "body2d": {"type": "kinematic"}, "behaviors": [{"kind": "movement", "speed": 60}]},
        {"id": "b", "parentId": "team", "body2d": {"type": "kinematic"}, "behaviors": [{"kind": "movement", "speed": 60},
          {"kind": "script", "source": "i => ({state: null, commands: [{kind: 'log', message: `${i.aim.x} ${i.aim.y} ${i.axes.moveY}`}]})"}]})j",
                                         R"("dimension": "2d",)")}});
    ASSERT_OK(game.status);
    ASSERT_OK(game.simulation.step(
        {.pressed = {"left"}, .others = {{.pressed = {"up"}, .axes = {{"moveY", 1}}, .pointer = ViewPoint{0.5, 1}}}}));
    EXPECT_EQ(placeOf(game, "a"), (Vec3{-1, 0, 0}));
    EXPECT_EQ(placeOf(game, "b"), (Vec3{0, 1, 0}));
    EXPECT_EQ(game.logs(), "5 4 1|");
}

TEST(Players, EachCharacterWalksByItsOwnPlayersCamera) {
    const auto hero = [](const std::string& n) {
        return R"({"id": "hero)" + n + R"(", "player": )" + n + R"(, "transform3d": {"position": [0, )" + n +
               R"(e1, 0]}, "character3d": {"acceleration": 1000, "speed": 6}, "body3d": {"gravityScale": 0}},
               {"id": "eye)" +
               n + R"(", "player": )" + n +
               R"(, "camera3d": {"behavior": {"kind": "follow", "sensitivity": 1, "targetId": "hero)" + n + R"("}}})";
    };
    Running game({{"game.json", gameWith(hero("0") + "," + hero("1"))}}, {.verifyRewind = true});
    ASSERT_OK(game.status);
    ASSERT_OK(
        game.simulation.step({.axes = {{"moveZ", -1}}, .others = {{.axes = {{"moveZ", -1}}, .lookX = radians(90)}}}));
    EXPECT_LT(length(placeOf(game, "hero0") - Vec3{0, 0, -0.1}), 1e-5);
    EXPECT_LT(length(placeOf(game, "hero1") - Vec3{-0.1, 10, 0}), 1e-5);
}

TEST(Players, EveryKindCanChangeASeat) {
    const auto seatAfter = [](const std::string& update, const std::string& commands, const std::string& system) {
        Running game(everyKind(update, commands, system, "setPlayer"));
        const Status status = game.run(1);
        return status ? shown(game.simulation, "seat", "hero") : status.error().code;
    };
    EXPECT_EQ(seatAfter("this.entity.player = 3;", "[]", ""), R"({"player":3})");
    EXPECT_EQ(seatAfter("", "[{kind: 'setPlayer', player: 4}]", ""), R"({"player":4})");
    EXPECT_EQ(seatAfter("", "[]", "input.setPlayer(e, 5)"), R"({"player":5})");
    EXPECT_EQ(seatAfter("this.entity.player = 3; this.entity.player = null;", "[]", ""), "absent");
    EXPECT_EQ(seatAfter("this.entity.player = this.entity; app.players = []; app.players.push(1);", "[]", ""), "absent")
        << "a script may have its own use for the names";
    EXPECT_EQ(seatAfter("", "[{kind: 'setPlayer', player: 8}]", ""), "behavior.bad-command");
    EXPECT_EQ(seatAfter("", "[]", "input.setPlayer(e, 8)"), "drift.bad-player");
}

TEST(Players, RequestsLeaveAsCuesAndLabelsComeBackAsInput) {
    Running game(everyKind("if (app.frame === 0) { input.rumble(1, 0.5); input.labelControls(); }",
                           "input.tick ? input.events.map(e => ({kind: 'log', message: e.payload.name})) : [{kind: "
                           "'rebind', name: 'jump'}]",
                           "if tick == 0 { input.capturePointer(own, true) }", "capturePointer"),
                 {.verifyRewind = true});
    ASSERT_OK(game.run(1));
    EXPECT_EQ(cuesOf(game),
              R"(rebind{"name":"jump","player":1} rumble{"seconds":1,"strong":0.5,"weak":0.5,"player":1} )"
              R"(labelControls{"player":1} capturePointer{"captured":true,"player":1} )");
    ASSERT_OK(game.simulation.step({.others = {{.labels = {{"jump", "K"}}}}}));
    EXPECT_EQ(logsOver(game, 2), "jump|K|");
}

TEST(Players, EveryonesNamesAreChecked) {
    Running game({{"game.json", gameWith("", R"("inputActions": ["jump"],)")}});
    EXPECT_EQ(test::outcome(game.simulation.step({.others = {{.pressed = {"jmup"}}}})), "input.undeclared-action");
    EXPECT_EQ(test::outcome(game.simulation.step({.others = std::vector<InputFrame>(8)})), "input.too-many-players");
}

TEST(Players, AnInputFileKeepsEveryoneThatItEverLists) {
    SourceFiles files;
    files.add("in.json", R"([{}, {"ticks": 2, "others": [{"absent": true},
                             {"pressed": ["jump"], "justPressed": ["jump"], "pointer": {"x": 1}}]}])");
    Diagnostics diagnostics;
    const Inputs inputs = Inputs::read(*files.find("in.json"), diagnostics);
    EXPECT_EQ(inputs.at(0), (InputFrame{.others = {{}, {}}}));
    EXPECT_TRUE(inputs.at(1).player(2).wasJustPressed("jump"));
    EXPECT_EQ(inputs.at(2),
              (InputFrame{.others = {{.absent = true}, {.pressed = {"jump"}, .pointer = ViewPoint{1, 0}}}}));
    EXPECT_EQ(inputs.at(3), inputs.at(0));

    InputFrame frame = inputs.at(2);
    seatPlayers(frame, 1, Running({{"game.json", gameWith("", R"("players": 2,)")}}).game);
    EXPECT_EQ(frame, (InputFrame{.others = {{.absent = true}}}));
}

} // namespace
} // namespace rondo::sim
