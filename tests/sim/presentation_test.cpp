// Labels, widgets, looks and animation: their state, and the checks of their keys in the game file.
#include "behavior_fixture.hpp"

#include <rondo/behaviors/presentation.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/effects.hpp>

namespace rondo::sim {
namespace {

/// A game whose entity "me" has `keys`, and gives each list of commands on the tick of its place.
struct Show : Played {
    Show(bool is2d, const std::string& keys, const std::string& lists = "", const std::string& gameKeys = "",
         const std::string& behaviors = "")
        : Played(files(is2d, keys, lists, gameKeys, behaviors)) {}

    static Files files(bool is2d, const std::string& keys, const std::string& lists, const std::string& gameKeys,
                       const std::string& behaviors) {
        const std::string entity = R"({"id": "me", )" + keys + R"("behaviors": [)" + behaviors +
                                   script("i => ({state: null, commands: [" + lists + "][i.tick] ?? []})") + "]}";
        return is2d ? game2d(entity, "", gameKeys) : game3d(entity, gameKeys);
    }

    [[nodiscard]] const behaviors::Presentation& shown() const { return simulation.behaviors()->presentation(); }
    [[nodiscard]] Entity me() const { return world().findById("me"); }
    [[nodiscard]] Primitive primitive() const { return world().read<Primitive>(me()).value(); }

    /// What `read` gives now and after each of so many ticks, spaced.
    std::string trace(int ticks, const auto& read) {
        if (!status) return formatError(status.error());
        std::string told = format("{}", read());
        for (int i = 0; i < ticks; i++) {
            if (const Status stepped = run(1); !stepped) return formatError(stepped.error());
            told += format(" {}", read());
        }
        return told;
    }
};

constexpr bool k2d = true, k3d = false;

TEST(Presentation, LabelsLastAndRewind) {
    Show game(
        k2d, "",
        R"([{kind: 'hud', id: 'a', text: 'A', x: 1, y: 2, size: 9}, {kind: 'hud', id: 'b', text: 'B', x: 0, y: 0}],
        [{kind: 'hud', id: 'a', text: 'AA', x: 3, y: 4, color: '#FF8000', align: 'right'}], [],
        [{kind: 'hud', id: 'a', text: '', x: 0, y: 0}, {kind: 'hud', id: 'never', text: '', x: 0, y: 0}])");
    const std::string both = R"([{"id":"a","text":"AA","x":3,"y":4,"color":"#ff8000","align":"right"},)"
                             R"({"id":"b","text":"B","x":0,"y":0}])";
    ASSERT_OK(game.run(3));
    EXPECT_EQ(game.top("hud"), both);
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.top("hud"), R"([{"id":"b","text":"B","x":0,"y":0}])");
    ASSERT_OK(game.simulation.seek(2));
    EXPECT_EQ(game.top("hud"), both);
}

TEST(Presentation, LabelsCannotGrowForEver) {
    Played game(game2d(R"json({"id": "me", "behaviors": [{"kind": "script", "maxCommands": 64, "source":
        "i => ({state: 0, commands: Array.from({length: 64}, (_, x) => ({kind: 'hud', id: i.tick + '.' + x, text: 'a', x, y: 0}))})"
        }]})json"),
                {});
    ASSERT_OK(game.run(64));
    EXPECT_EQ(game.run(1).error().code, "behavior.command-limit");
}

TEST(Presentation, WidgetChangesMerge) {
    Played game(
        game2d(R"({"id": "me", "behaviors": [)" +
                   commandsAt(0, "[{kind: 'ui', id: 'fuel', value: 3, max: 4}, {kind: 'ui', id: 'go', text: ''}]") +
                   "," + commandsAt(1, "[{kind: 'ui', id: 'fuel', value: 2, visible: false}]") + "]}",
               R"("ui": {"nodes": [{"kind": "button", "id": "go", "action": "go", "width": 1, "height": 1}]},)",
               R"("ui": {"nodes": [{"kind": "bar", "id": "fuel", "width": 9, "height": 1}]},)"));
    ASSERT_OK(game.run(2));
    EXPECT_EQ(game.top("ui"), R"({"fuel":{"value":2,"max":4,"visible":false},"go":{"text":""}})");
}

TEST(Presentation, OverridesMergeAndAreDrawn) {
    Show game(k2d, R"("primitive": {}, "transform2d": {"rotation": 7.1, "scaleY": 3},)",
              R"([{kind: 'log', message: '' + i.entity.rotation}, {kind: 'setVisual', tint: '#00ff00', scaleX: 2}],
                 [{kind: 'setVisual', opacity: 0.5, rotation: -9.3, flipX: true}],
                 [{kind: 'log', message: '' + i.entity.rotation}])");
    EXPECT_EQ(game.story(3), "0:7.1 2:-9.3");
    for (const auto& [key, value] : Files{{"tint", R"("#00ff00")"},
                                          {"opacity", "0.5"},
                                          {"rotation", "-9.3"},
                                          {"scaleX", "2"},
                                          {"scaleY", "absent"},
                                          {"flipX", "true"}})
        EXPECT_EQ(game.field("me", key), value);
    EXPECT_EQ(game.primitive().color, (Color{0, 1, 0, 0.5}));
    EXPECT_EQ(game.world().localScale(game.me()), (Vec3{2, 3, 1}));
    EXPECT_NEAR(game.world().localRotation(game.me()).z, Quat::fromAxisAngle({0, 0, 1}, -9.3).z, 1e-6);
}

TEST(Presentation, VisualsIn3dAreTheLocalTransform) {
    Show game(k3d, R"("primitive": {},)",
              "[{kind: 'setVisual', rotation: [1, 0, 0, 0], scale: {x: 1, y: 2, z: 3}, opacity: 0.25}]");
    ASSERT_OK(game.run(2));
    EXPECT_EQ(game.world().localTransform(game.me()), (Transform{{}, {1, 0, 0, 0}, {1, 2, 3}}));
    EXPECT_EQ(game.primitive().color.a, 0.25);
    EXPECT_EQ(game.field("me", "opacity"), "0.25");
}

TEST(Presentation, Tracks) {
    for (const auto& [keys, expected] : Files{
             {R"("durationTicks": 4)", "0 4 8 12 16 16"},
             {R"("durationTicks": 2, "delayTicks": 2)", "1 1 0 8 16 16"},
             {R"("durationTicks": 2, "repeat": true)", "0 8 0 8 0 8"},
             {R"("durationTicks": 2, "pingPong": true)", "0 8 16 8 0 0"},
             {R"("durationTicks": 2, "pingPong": true, "repeat": true)", "0 8 16 8 0 8"},
             {R"("durationTicks": 4, "easing": "easeIn")", "0 1 4 9 16 16"},
             {R"("durationTicks": 4, "easing": "easeOut")", "0 7 12 15 16 16"},
             {R"("durationTicks": 4, "easing": "easeInOut")", "0 2.5 8 13.5 16 16"},
         }) {
        Show game(k2d,
                  R"("visualAnimation": {"tracks": [{"property": "scaleX", "from": 0, "to": 16, )" + keys + "}]},");
        EXPECT_EQ(game.trace(5, [&] { return game.world().localScale(game.me()).x; }), expected) << keys;
    }
    Show game(k2d, R"("transform2d": {"rotation": 1}, "visualAnimation": {"rotationRate": 4, "tracks": [
        {"property": "tint", "from": "#000010", "to": "#ff0030", "durationTicks": 2}]},)");
    EXPECT_EQ(
        game.trace(
            2, [&] { return format("{}:{:x}", game.shown().rotation(game.me()), game.shown().look(game.me()).tint); }),
        "1:10 5:800020 9:ff0030");
}

TEST(Presentation, TweensThenOverridesThenTheLifetime) {
    const std::string lifetime = R"({"kind": "lifetime", "ticks": 4, "endScale": 3},)";
    Show flat(k2d, R"("primitive": {}, "visualAnimation": {"tracks": [
                  {"property": "opacity", "from": 0, "to": 1, "durationTicks": 2}]},)",
              "[], [{kind: 'setVisual', opacity: 0.5, scaleX: 2}]", "", lifetime);
    EXPECT_EQ(
        flat.trace(3, [&] { return format("{}:{}", flat.primitive().color.a, flat.world().localScale(flat.me()).x); }),
        "0:1 0.375:1.5 0.25:4 0.125:5");
    Show solid(k3d, R"("primitive": {"dimensions": [2, 1, 1]},)", "", "", lifetime);
    EXPECT_EQ(solid.trace(2, [&] { return format("{}:{}", solid.primitive().color.a, solid.primitive().width); }),
              "1:2 0.75:3 0.5:4");
    Show plain(k2d, R"("primitive": {},)", "", "", R"({"kind": "lifetime"},)");
    ASSERT_OK(plain.run(30));
    EXPECT_EQ(plain.primitive().color.a, 0.5);
}

TEST(Presentation, AnInstanceAgesFromItsOwnFirstTick) {
    Played game(game2d(R"({"id": "puff", "templateOnly": true, "visualAnimation": {"rotationRate": 1}},
                          {"id": "me", "behaviors": [)" +
                       commandsAt(4, "[{kind: 'spawn', prefabId: 'puff'}]") + "]}"));
    ASSERT_OK(game.run(7));
    EXPECT_EQ(game.simulation.behaviors()->presentation().rotation(game.world().findById("puff#1")), 2);
}

TEST(Presentation, AClipStartsNextTickAndIsNotRestarted) {
    const auto frames = [](int first) {
        return format(R"("frames": [{{"x": {0}, {2}}}, {{"x": {1}, {2}}}])", first, first + 1,
                      R"("y": 0, "width": 1, "height": 1)");
    };
    Show game(k2d,
              R"("animator": {"ticksPerFrame": 1, )" + frames(0) +
                  R"(, "clips": {"hit": {"ticksPerFrame": 2, "loop": false, )" + frames(5) + "}}},",
              "[], [], [{kind: 'playAnimation', clip: 'hit'}], [{kind: 'playAnimation', clip: 'hit'}]");
    ASSERT_OK(game.run(7));
    EXPECT_EQ(game.field("me", "animation") + game.field("me", "animationTick"), R"("hit"3)");
}

TEST(Presentation, ClipsCrossfadeIn3d) {
    Show game(k3d, R"("animator3d": {"clips": {"idle": "c0", "run": "c1"}, "initialClip": "idle", "playbackRate": 2},)",
              "[], [{kind: 'playAnimation', clip: 'run'}], [{kind: 'playAnimation', clip: 'run'}]");
    ASSERT_OK(game.run(3));
    EXPECT_EQ(game.field("me", "animation"), R"({"clipId":"c1","startTick":2,"playbackRate":2,"loop":true,)"
                                             R"("transitionTicks":6,"previousClipId":"c0","previousStartTick":0})");
}

constexpr const char* kAnimator =
    R"("animator3d": {"graph": "g", "transitionTicks": 0, "clips": {"idle": "I", "run": "R", "jump": "J"}},)";
constexpr const char* kGraph = R"("animationGraphs": {"g": {
    "parameters": {"speed": {"kind": "float", "default": 1}, "turn": {"kind": "float"}, "armed": {"kind": "bool"},
                   "hop": {"kind": "trigger"}},
    "layers": [
      {"id": "body", "initialState": "move", "states": {
        "move": {"motion": {"kind": "blend1d", "parameter": "speed",
                            "points": [{"value": 0, "clip": "idle"}, {"value": 4, "clip": "run"}, {"value": 5, "clip": "jump"}]}},
        "leap": {"motion": {"kind": "clip", "clip": "jump"}, "speed": 2, "loop": false}},
       "transitions": [{"from": "*", "to": "leap", "durationTicks": 2, "conditions": [{"parameter": "hop", "op": "set"}]},
                       {"from": "leap", "to": "move", "durationTicks": 0, "exitTicks": 4}]},
      {"id": "arms", "mode": "additive", "weight": 0.5, "mask": ["spine"], "initialState": "rest", "states": {
        "rest": {"motion": {"kind": "blend2d", "parameterX": "speed", "parameterY": "turn", "points": [
          {"x": 0, "y": 0, "clip": "idle"}, {"x": 2, "y": 0, "clip": "run"}, {"x": 0, "y": 2, "clip": "jump"}]}},
        "aim": {"motion": {"kind": "clip", "clip": "idle"}}},
       "transitions": [{"from": "rest", "to": "aim", "durationTicks": 0, "conditions": [
         {"parameter": "hop", "op": "set"}, {"parameter": "armed", "op": "true"}, {"parameter": "speed", "op": "gte", "value": 1}]}]}
    ]}},)";

/// Each layer's clips and weights, after a '<' those that are fading out.
std::string poseOf(const Show& game) {
    std::string told;
    std::vector<behaviors::PoseLayer> room;
    for (const behaviors::PoseLayer& layer : game.shown().pose(game.me(), room)) {
        if (!told.empty()) told += '/';
        for (const auto& [id, weight] : layer.current.clips)
            told += weight == 1 ? std::string(id) : format("{}{}", id, weight);
        if (!layer.previous.clips.empty()) told += '<';
    }
    return told;
}

TEST(Presentation, GraphsBlendByTheirParameters) {
    Show game(k3d, kAnimator,
              "[{kind: 'setAnimParam', name: 'speed', value: 4.5}],"
              "[{kind: 'setAnimParam', name: 'speed', value: -3}, {kind: 'setAnimParam', name: 'turn', value: 2}]",
              kGraph);
    EXPECT_EQ(game.trace(2, [&] { return poseOf(game); }), "I0.75R0.25/I0.5R0.5 R0.5J0.5/R I/J");
    std::vector<behaviors::PoseLayer> room;
    const behaviors::PoseLayer& arms = game.shown().pose(game.me(), room).back();
    EXPECT_TRUE(arms.additive && arms.weight == 0.5 && arms.mask == std::vector<std::string_view>{"spine"});
}

TEST(Presentation, ATriggerReachesEveryLayerOnce) {
    Show game(
        k3d, kAnimator,
        "[{kind: 'setAnimParam', name: 'armed', value: true}], [{kind: 'setAnimParam', name: 'hop', value: true}]",
        kGraph);
    ASSERT_OK(game.run(2));
    EXPECT_EQ(game.field("me", "animationGraph"),
              R"({"graphId":"g","parameters":{"speed":1,"turn":0,"armed":true,"hop":false},"layers":[)"
              R"({"state":"leap","enteredTick":2,"previousState":"move","previousEnteredTick":0,"transitionTicks":2},)"
              R"({"state":"aim","enteredTick":2}]})");
    EXPECT_EQ(game.trace(4, [&] { return poseOf(game); }), "J</I J</I J</I J/I I0.75R0.25/I");
}

TEST(Presentation, CommandsNameAGraphsStatesAndParameters) {
    for (const auto& [command, expected] : Files{
             {"kind: 'playAnimation', clip: 'leap'", "J/I0.5R0.5"},
             {"kind: 'playAnimation', clip: 'jump'", "J/I0.5R0.5"},
             {"kind: 'playAnimation', clip: 'run'", "behavior.missing-reference"},
             {"kind: 'setAnimParam', name: 'sped', value: 1", "behavior.missing-reference"},
             {"kind: 'setAnimParam', name: 'speed', value: true", "behavior.bad-command"},
             {"kind: 'setAnimParam', name: 'hop', value: 1", "behavior.bad-command"},
         }) {
        Show game(k3d, kAnimator, "[{" + command + "}]", kGraph);
        const Status status = game.run(1);
        EXPECT_EQ(status ? poseOf(game) : status.error().code, expected) << command;
    }
}

TEST(Presentation, ABurstIsACueAndARestartIsState) {
    Show game(k2d, R"("particles": {"emitters": [{"id": "smoke"}, {"id": "sparks", "speed": {"min": 1, "max": 2}}]},)",
              "[{kind: 'emitParticles'}, {kind: 'emitParticles', emitter: 'rain'},"
              "{kind: 'emitParticles', emitter: 'sparks', count: 9}]");
    ASSERT_OK(game.run(1));
    ASSERT_EQ(game.simulation.outbox().cues().size(), 1U);
    const auto [entity, emitter, count] = Emission::of(game.simulation.outbox().cues()[0]);
    EXPECT_TRUE(entity == game.me() && emitter == 1 && count == 9);
    EXPECT_EQ(game.world().read<Emitters>(game.me())->ages, (std::array<std::uint32_t, 8>{0, 1}));
}

TEST(Presentation, MistakesInTheGameFile) {
    const auto expectError = [](const Show& game, const std::string& says) {
        ASSERT_FALSE(game.status) << says;
        EXPECT_TRUE(game.status.error().message.contains(says)) << game.status.error().message;
        EXPECT_GT(game.status.error().where.column, 0U);
    };
    for (const auto& [nodes, says] : Files{
             {R"({"kind": "stack", "id": "a"}, {"kind": "stack", "id": "a"})", "have the id 'a'"},
             {R"({"kind": "stack", "id": ")" + std::string(65, 'a') + "\"}", "at most 64 characters"},
             {R"({"kind": "text", "id": "a", "text": ")" + std::string(257, 'a') + "\"}", "at most 256 characters"},
             {R"({"kind": "stack", "id": "a", "parent": "a"})", "no earlier node"},
             {R"({"kind": "text", "id": "a", "text": ""}, {"kind": "stack", "id": "b", "parent": "a"})",
              "a parent must be"},
             {R"({"kind": "button", "id": "a", "width": 1})", "needs the key 'action'"},
             {R"({"kind": "stack", "id": "a", "text": ""})", "not the kind 'stack'"},
             {R"({"kind": "stack", "id": "a", "align": "left"})", "one of 'center', 'start', 'end'"},
             {R"({"kind": "image", "id": "a", "width": 1, "height": 1, "assetId": "x"})", "no image asset 'x'"},
             {R"({"kind": "button", "id": "a", "width": 1, "height": 1, "action": "x"})", "no input action 'x'"},
             {R"({"kind": "bar", "id": "a", "width": 1, "height": 1, "source": {"kind": "health", "entityId": "me"}})",
              "no entity with a 'health' behavior"},
         })
        expectError(Show(k2d, "", "", R"("inputActions": ["go"], "ui": {"nodes": [)" + nodes + "]},"), says);

    for (const auto& [keys, says] : Files{
             {R"("animator": {})", "needs the key 'frames'"},
             {R"("animator3d": {"clips": {}})", "is for 3D games"},
             {R"("visualAnimation": {"tracks": [{"property": "tint", "from": 0, "to": 1, "durationTicks": 1}]})",
              "a colour"},
             {R"("particles": {"emitters": [{"id": "a", "size": {"min": 2, "max": 1}}]})", "must not be above"},
             {R"("particles": {"emitters": [{"id": "a", "onDeath": [{"emitter": "b"}]}]})", "no emitter 'b'"},
             {R"("particles": {"emitters": [{"id": "a", "shape": {"kind": "edge"}}]})", "needs the key 'length'"},
         })
        expectError(Show(k2d, keys + ","), says);

    expectError(Show(k3d, kAnimator), "no animation graph 'g'");
    expectError(Show(k3d, R"("animator3d": {"clips": {}, "initialClip": "a"},)"), "no clip 'a'");
    expectError(Show(k3d, R"("animator3d": {"clips": {}, "graph": "g"},)", "", kGraph), "'clips' must have 'idle'");
    for (const auto& [from, to, says] : std::vector<std::array<std::string, 3>>{
             {R"("initialState": "move")", R"("initialState": "mover")", "no state 'mover'"},
             {R"("to": "aim")", R"("to": "move")", "no state 'move'"},
             {R"("parameter": "speed")", R"("parameter": "armed")", "must be a float"},
             {R"("op": "set")", R"("op": "true")", "must be a bool"},
             {R"("default": 1)", R"("default": true)", "must be a number"},
             {R"("value": 4)", R"("value": 0)", "above that of the one before"},
             {R"("x": 2)", R"("x": 0)", "in the same place"},
             {R"("id": "arms")", R"("id": "body")", "two layers"},
         }) {
        std::string graph = kGraph;
        expectError(Show(k3d, kAnimator, "", graph.replace(graph.find(from), from.size(), to)), says);
    }
}

} // namespace
} // namespace rondo::sim
