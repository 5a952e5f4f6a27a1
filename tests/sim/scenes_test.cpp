#include "scene_helpers.hpp"

#include <rondo/physics/collision2d.hpp>
#include <rondo/physics/entity_bodies.hpp>

namespace rondo::sim {
namespace {

using test::outcome;

std::string twoScenes(const std::string& first, const std::string& second, const std::string& gameKeys = "") {
    return "{" + gameKeys + R"("scenes": [{"id": "one", )" + first + "},\n" + R"({"id": "two", "name": "Second", )" +
           second + "}]}";
}

std::string withClass(const std::string& id, const std::string& file) {
    return R"({"id": ")" + id + R"(", "scripts": [{"file": ")" + file + R"("}]})";
}

std::string door(int tick, const std::string& sceneId) {
    return R"({"id": "door", "behaviors": [)" +
           onTick(tick, "[{kind: 'sceneTransition', sceneId: '" + sceneId + "'}]") + "]}";
}

constexpr const char* kTalker = R"(
    initialize() { console.log('init', this.entity.name); this.on('destroy', () => console.log('end', this.entity.name)); }
    postInitialize() { console.log('post', this.entity.name); }
    update() { console.log('update', this.entity.name); })";

TEST(Scenes, AClassChangesSceneAtTheEndOfTheTick) {
    Running running(
        {{"game.json",
          twoScenes(R"("entities": [)" + withClass("a", "leave.mjs") + "," + withClass("b", "talk.mjs") + "]",
                    R"("entities": [)" + withClass("c", "talk.mjs") + "," + withClass("d", "talk.mjs") + "]")},
         {"talk.mjs", classWith(kTalker)},
         {"leave.mjs", classWith(R"(update() {
                        console.log(app.root.children.length, app.scenes.list().map((s) => s.name).join());
                        app.scenes.changeScene('Second', (error, root) => console.log(error, root.children.map((e) => e.name).join()));
                     })")}},
        {.verifyRewind = true});
    EXPECT_EQ(logsOver(running, 1), "2 one,Second|update b|end b|init c|init d|post c|post d|null c,d|");
    EXPECT_EQ(eventsOf(running.simulation), R"([{"kind":"sceneTransition","sceneId":"two"}])");
    EXPECT_EQ(running.simulation.sceneId(), "two");
    EXPECT_EQ(roll(running.world()), "c d ");
    EXPECT_EQ(logsOver(running, 1), "update c|update d|");
    EXPECT_EQ(eventsOf(running.simulation), "[]");
}

TEST(Scenes, AClassesChangeKeepsThatTicksContacts) {
    const auto eventsWith = [](const std::string& colliders, const std::string& gameKeys) {
        const std::string first = R"("entities": [)" + withClass("a", "leave.mjs") + "," + colliders + "]";
        Running running({{"game.json", twoScenes(first, R"("entities": [])", gameKeys)},
                         {"leave.mjs", classWith("update() { app.scenes.changeScene('two'); }")}},
                        {.verifyRewind = true});
        EXPECT_EQ(logsOver(running, 1), "");
        return eventsOf(running.simulation);
    };
    EXPECT_EQ(eventsWith(R"({"id": "b", "body2d": {}, "collider2d": {}}, {"id": "c", "collider2d": {}})",
                         R"("dimension": "2d",)"),
              R"([{"kind":"contact","entityId":"b","otherId":"c","phase":"enter","normalX":0,"normalY":0},)"
              R"({"kind":"sceneTransition","sceneId":"two"}])");
    EXPECT_TRUE(eventsWith(R"({"id": "b", "body3d": {}, "collider3d": {}}, {"id": "c", "collider3d": {}})", "")
                    .starts_with(R"([{"kind":"contact","sceneId":"one","entityId":"b","otherId":"c")"));
}

TEST(Scenes, ModulesOfALaterSceneRunWhenItStarts) {
    Running running({{"game.json", twoScenes(R"("entities": [)" + withClass("a", "leave.mjs") + "]",
                                             R"("entities": [)" + withClass("b", "late.mjs") + "]")},
                     {"late.mjs", "console.log('loaded');\n" + classWith("")},
                     {"leave.mjs", classWith("update() { app.scenes.changeScene('two'); }")}});
    EXPECT_EQ(running.logs(), "");
    EXPECT_EQ(logsOver(running, 2), "loaded|");
}

TEST(Scenes, AnUnknownSceneThrowsOrCallsBack) {
    Running running({{"game.json", twoScenes(R"("entities": [)" + withClass("a", "a.mjs") + "]", R"("entities": [])")},
                     {"a.mjs", classWith(R"(update() {
                        app.scenes.changeScene('twoo', (error) => console.log(error));
                        app.scenes.changeScene('nowhere');
                     })")}});
    const Status status = running.run(1);
    EXPECT_EQ(running.logs(), "there is no scene 'twoo'; did you mean 'two'?|");
    ASSERT_FALSE(status);
    EXPECT_EQ(status.error().where.file, "a.mjs");
}

TEST(Scenes, ARequestMadeAsASceneStartsWaitsATick) {
    Running running({{"game.json", gameWith(withClass("a", "a.mjs"))},
                     {"a.mjs", classWith("initialize() { console.log(app.frame); app.scenes.changeScene('main'); }")}},
                    {.verifyRewind = true});
    EXPECT_EQ(logsOver(running, 3), "0|1|2|");
}

TEST(Scenes, AClassAsksLaterThanABehaviorAndSoWins) {
    Running running({{"game.json", twoScenes(R"("entities": [)" + door(0, "one") + "," + withClass("a", "a.mjs") + "]",
                                             R"("entities": [])")},
                     {"a.mjs", classWith("update() { app.scenes.changeScene('two'); }")}});
    ASSERT_OK(running.run(1));
    EXPECT_EQ(eventsOf(running.simulation), R"([{"kind":"sceneTransition","sceneId":"two"}])");
}

TEST(Scenes, AThrowingHookUndoesTheChangeUnlessTheGameKeepsGoing) {
    const Files files{{"game.json", twoScenes(R"("entities": [)" + withClass("a", "a.mjs") + R"(, {"id": "b"}])",
                                              R"("entities": [{"id": "c"}])")},
                      {"a.mjs", classWith(R"(
                        initialize() { this.on('destroy', () => { throw new Error('no'); }); }
                        update() { app.scenes.changeScene('two'); })")}};
    Running strict(files);
    const std::uint64_t before = strict.simulation.fingerprint();
    EXPECT_FALSE(strict.run(1));
    EXPECT_EQ(strict.simulation.fingerprint(), before);
    EXPECT_EQ(roll(strict.world()), "a b ");

    Running lenient(files, {.keepGoing = true, .verifyRewind = true});
    ASSERT_OK(lenient.run(1));
    EXPECT_EQ(lenient.simulation.outbox().reports().size(), 1);
    ASSERT_OK(lenient.run(2));
    EXPECT_EQ(roll(lenient.world()), "c ");
}

TEST(Scenes, HooksThatRefillTheOldSceneMeetTheWorkLimit) {
    Running running({{"game.json", gameWith(withClass("a", "a.mjs"), R"("limits": {"scriptWork": 100000},)")},
                     {"a.mjs", "import { Entity } from 'rondo';\n" + classWith(R"(
                        initialize() { this.on('destroy', () => {
                            const heir = new Entity();
                            app.root.addChild(heir);
                            heir.addComponent('script').create(Probe);
                        }); }
                        update() { app.scenes.changeScene('main'); })")}});
    EXPECT_EQ(outcome(running.run(1)).substr(0, 13), "js.work-limit");
}

TEST(Scenes, EverySceneIsCheckedBeforeTheFirstTick) {
    const auto load = [](const std::string& entity) {
        return outcome(Running({{"game.json", twoScenes(R"("entities": [])", "\"entities\": [\n" + entity + "]")},
                                {"bad.mjs", "export class {"}})
                           .status);
    };
    EXPECT_EQ(load(R"({"id": "a", "parentId": "b"})"), "game.unknown-entity game.json:3:25");
    EXPECT_EQ(load(R"({"id": "a", "collider3d": {"radius": -1, "kind": "sphere"}})").substr(0, 8), "physics.");
    EXPECT_EQ(load(withClass("a", "bad.mjs")).substr(0, 19), "js.syntax bad.mjs:1");
}

TEST(Scenes, RewindCrossesChangesWithEveryKindOfRule) {
    const std::string shared = R"(
        {"id": "floor", "collider3d": {"kind": "box", "halfExtents": [9, 0.5, 9]}},
        {"id": "crate", "transform3d": {"position": [0, 0.99, 0]}, "primitive": {}, "body3d": {}},
        {"id": "pebble", "templateOnly": true, "primitive": {}},
        {"id": "clock", "scripts": [{"file": "clock.mjs"}]},)";
    Running running(
        {{"game.json", twoScenes(R"("gravity": [0, -1, 0], "entities": [)" + shared + door(5, "two") + "]",
                                 R"("entities": [)" + shared + door(11, "one") + "]", R"("systems": ["rain.drs"], )")},
         {"clock.mjs", "let ticks = 0;\n" + classWith("update() { this.seen = ++ticks; }")},
         {"rain.drs", R"(import { instantiate } from "drift/ecs"
                        component Drop { age: f32 }
                        prefab Bead from "pebble" { Drop {} }
                        system Rain { writes Drop, writes Transform update { let bead = ecs.instantiate(world, "Bead") } })"}},
        {.verifyRewind = true, .history = {.keyframeInterval = 4}});
    ASSERT_OK(running.status);
    std::vector<std::uint64_t> fingerprints;
    for (int tick = 0; tick < 16; tick++) {
        fingerprints.push_back(running.simulation.fingerprint());
        EXPECT_EQ(running.simulation.sceneId(), tick < 6 || tick > 11 ? "one" : "two");
        EXPECT_FLOAT_EQ(static_cast<float>(running.simulation.bodies().gravity().y),
                        tick < 6 || tick > 11 ? -1.0F : -9.81F);
        EXPECT_EQ(running.world().entityCount(), 5 + tick % 6);
        ASSERT_OK(running.run(1));
    }
    for (const int tick : {2, 13, 6, 5, 12, 0, 15, 7}) {
        ASSERT_OK(running.simulation.seek(tick));
        EXPECT_EQ(running.simulation.fingerprint(), fingerprints[tick]) << tick;
    }
}

TEST(Scenes, AChangeResetsEntitiesContactsGravityAndTheSpawnCounter) {
    Running running(
        {{"game.json", twoScenes(R"("gravity": [0, -10], "entities": [
        {"id": "hero", "body2d": {}, "collider2d": {}}, {"id": "zone", "collider2d": {"sensor": true}},
        {"id": "dot", "templateOnly": true},
        {"id": "gun", "behaviors": [)" +
                                     onTick(0, "[{kind: 'spawn', prefabId: 'dot'}]") + "]}," + door(1, "two") + "]",
                                 R"("entities": [{"id": "hero", "body2d": {}}])", R"("schemaVersion": 4, )")}},
        {.verifyRewind = true});
    ASSERT_OK(running.run(1));
    EXPECT_EQ(shown(running.simulation, "spawnSequence"), "1");
    ASSERT_OK(running.run(1));
    EXPECT_TRUE(eventsOf(running.simulation).contains(R"("phase":"stay")"));
    EXPECT_EQ(shown(running.simulation, "spawnSequence"), "0");
    EXPECT_EQ(shown(running.simulation, "activeContacts"), "[]");
    EXPECT_EQ(shown(running.simulation, "spawnTick", "hero"), "2");
    ASSERT_OK(running.run(1));
    EXPECT_EQ(eventsOf(running.simulation), "[]");
    EXPECT_EQ(shown(running.simulation, "y", "hero"), "0");
}

TEST(Scenes, ParentsAreBakedIn2dWithFullPrecision) {
    const std::string entities = R"(
        {"id": "leaf", "parentId": "arm", "transform2d": {"x": 1}},
        {"id": "arm", "parentId": "cart", "transform2d": {"x": 10}},
        {"id": "cart", "transform2d": {"x": 1, "rotation": 1.5707963267948966, "scaleX": 0.1}, "body2d": {"velocity": [60, 0]}},
        {"id": "mould", "templateOnly": true}, {"id": "part", "parentId": "mould"})";
    Running running({{"game.json", gameWith(entities, R"("dimension": "2d", )")}});
    ASSERT_OK(running.run(3));
    const Vec3 leaf = running.world().worldPosition(running.world().findById("leaf"));
    EXPECT_NEAR(leaf.x, 1, 1e-12);
    EXPECT_NEAR(leaf.y, 1.1, 1e-12);
    EXPECT_EQ(roll(running.world()), "leaf arm cart -mould -part ");
    EXPECT_EQ(roll(Running({{"game.json", gameWith(entities, R"("schemaVersion": 2, )")}}).world()),
              "leaf arm cart -mould part ");
}

TEST(Input, MayUseOnlyTheNamesThatAGameDeclares) {
    const auto step = [](const std::string& keys, const InputFrame& input) {
        Running running({{"game.json", gameWith("", keys)}});
        const std::string result = outcome(running.simulation.step(input));
        EXPECT_EQ(running.simulation.tick(), result == "ok" ? 1 : 0);
        return result;
    };
    const std::string actions = R"("inputActions": ["jump"], )", nodeTool = actions + R"("schemaVersion": 3, )";
    EXPECT_EQ(step("", {.pressed = {"any"}, .axes = {{"other", 1}}}), "ok");
    EXPECT_EQ(step(actions, {.pressed = {"jump"}, .justPressed = {"jump"}}), "ok");
    EXPECT_EQ(step(actions, {.pressed = {"jmp"}}), "input.undeclared-action");
    EXPECT_EQ(step(actions, {.justPressed = {"fire"}}), "input.undeclared-action");
    EXPECT_EQ(step(nodeTool, {.axes = {{"moveX", 1}, {"moveZ", 1}}}), "ok");
    EXPECT_EQ(step(nodeTool, {.axes = {{"steer", 1}}}), "input.undeclared-axis");
    EXPECT_EQ(step(R"("inputAxes": ["steer"], )", {.axes = {{"moveX", 1}}}), "input.undeclared-axis");
}

TEST(GameFile, MayBeWrappedWithAName) {
    Running running({{"game.json", R"({"name": "Boxed", "document": )" + gameWith(R"({"id": "a"})") + "}"}});
    ASSERT_OK(running.status);
    EXPECT_EQ(running.game.title(), "Boxed");
    EXPECT_EQ(roll(running.world()), "a ");
    EXPECT_EQ(outcome(Running({{"game.json", R"({"document": )" + gameWith(R"({"di": "a"})") + "}"}}).status),
              "game.unknown-key game.json:2:2");
    EXPECT_EQ(outcome(Running({{"game.json", R"({"document": 3})"}}).status), "game.bad-value game.json:1:14");
}

TEST(GameFile, BoundsTagsAndProps) {
    const auto load = [](const std::string& keys) {
        return outcome(Running({{"game.json", gameWith(R"({"id": "a", )" + keys + "}")}}).status).substr(0, 14);
    };
    const auto many = [](int count, const std::string& suffix) {
        std::string list;
        for (int i = 0; i < count; i++) list += "\"k" + std::to_string(i) + "\"" + suffix + ",";
        return list;
    };
    const auto nested = [](std::size_t depth) {
        return std::string(depth - 1, '[') + "0" + std::string(depth - 1, ']');
    };
    for (const int excess : {0, 1}) {
        const std::string expected = excess ? "game.bad-value" : "ok", name(128 + excess, 'x');
        EXPECT_EQ(load(R"("tags": [)" + many(64 + excess, "") + "]"), expected);
        EXPECT_EQ(load(R"("tags": [")" + name + R"("])"), expected);
        EXPECT_EQ(load(R"("props": {)" + many(64 + excess, ": 1") + "}"), expected);
        EXPECT_EQ(load(R"("props": {")" + name + R"(": 1})"), expected);
        EXPECT_EQ(load(R"("props": {"a": )" + nested(16 + excess) + "}"), expected);
        EXPECT_EQ(load(R"("props": {"a": ")" + std::string(65536 - 8 + excess, 'x') + R"("})"), expected);
    }
    EXPECT_EQ(load(R"("props": {"a": [{"__proto__": 1}]})"), "game.bad-value");
}

TEST(Snapshot, Of2dGameHasNodeToolsFields) {
    Running running({{"game.json", gameWith(R"({"id": "cart", "transform2d": {"x": 1}, "body2d": {"velocity": [60, 0]}},
                                               {"id": "sign", "transform2d": {"x": 3, "y": 4}}, {"id": "idea"})",
                                            R"("schemaVersion": 4, "engineVersion": "3", "revision": "r7", )")}});
    ASSERT_OK(running.run(2));
    const Simulation& simulation = running.simulation;
    for (const auto& [key, value] : std::map<std::string, std::string>{{"gameRevision", R"("r7")"},
                                                                       {"engineVersion", R"("3")"},
                                                                       {"sceneId", R"("main")"},
                                                                       {"tick", "2"},
                                                                       {"score", "0"},
                                                                       {"won", "false"},
                                                                       {"music", "null"},
                                                                       {"spawnSequence", "0"},
                                                                       {"pendingEvents", "[]"},
                                                                       {"activeContacts", "[]"},
                                                                       {"scriptState", "{}"},
                                                                       {"hud", "[]"}})
        EXPECT_EQ(shown(simulation, key), value) << key;
    const auto fields = [&](std::string_view id) {
        std::string text;
        for (const char* key : {"x", "y", "previousX", "previousY", "velocityX", "velocityY", "active", "spawnTick"})
            text += shown(simulation, key, id) + " ";
        return text;
    };
    EXPECT_EQ(fields("cart"), "3 0 2 0 60 0 true 0 ");
    EXPECT_EQ(fields("sign"), "3 4 3 4 0 0 true 0 ");
    EXPECT_EQ(fields("idea"), "0 0 0 0 0 0 true 0 ");
}

TEST(Snapshot, OfNodeToolsGameHasAChildsPlaceInTheWorld) {
    const Running running({{"game.json", gameWith(R"({"id": "a", "transform3d": {"position": [1, 0, 0]}},
        {"id": "b", "parentId": "a", "transform3d": {"position": [0, 2, 0]}})",
                                                  R"("schemaVersion": 3, )")}});
    EXPECT_TRUE(shown(running.simulation, "transform", "b").starts_with(R"({"position":{"x":1,"y":2,"z":0})"));
    EXPECT_TRUE(shown(running.simulation, "localTransform", "b").starts_with(R"({"position":{"x":0,"y":2,"z":0})"));
}

TEST(Snapshot, Of3dGameHasNodeToolsFields) {
    Running running(
        {{"game.json", gameWith(R"({"id": "hero", "character3d": {}, "transform3d": {"position": [0, 1.51, 0]}},
                                               {"id": "floor", "collider3d": {}}, {"id": "idea"})",
                                R"("schemaVersion": 3, )")}});
    ASSERT_OK(running.run(5));
    for (const char* key : {"contentDigest", "physicsBuild", "physics", "camera", "queryResults", "prefabInstances"})
        EXPECT_NE(shown(running.simulation, key), "absent") << key;
    EXPECT_EQ(shown(running.simulation, "activeContacts"), R"([{"entityId":"hero","otherId":"floor","sensor":false}])");
    for (const char* id : {"hero", "floor", "idea"})
        for (const char* key : {"transform", "velocity", "angularVelocity", "grounded", "spawnTick", "active"})
            EXPECT_NE(shown(running.simulation, key, id), "absent") << id << " " << key;
    EXPECT_EQ(shown(running.simulation, "controller", "hero"),
              R"({"coyoteRemaining":6,"jumpBufferRemaining":0,"verticalVelocity":0})");
    EXPECT_EQ(shown(running.simulation, "controller", "floor"), "absent");
}

} // namespace
} // namespace rondo::sim
