// What each command does.
#include "behavior_fixture.hpp"

#include <rondo/behaviors/presentation.hpp>

namespace rondo::sim {
namespace {

/// An entity that gives `commands`, the items of a JavaScript array, on tick 0. `keys` end in a comma.
std::string giver(const std::string& id, const std::string& commands, const std::string& keys = "") {
    return R"({"id": ")" + id + R"(", )" + keys + R"("behaviors": [)" + commandsAt(0, "[" + commands + "]") + "]}";
}

Vec3 positionOf(const Played& game, std::string_view id) {
    return game.world().worldPosition(game.world().findById(id));
}

/// A weightless ball of 2 kg, which gives `commands`.
Files ballGame(const std::string& commands, const std::string& body = "") {
    return game3d(giver("me", commands,
                        R"("collider3d": {"kind": "sphere", "radius": 1}, "body3d": {)" + body +
                            R"("mass": 2, "gravityScale": 0},)"));
}

double turnOf(const Played& game) {
    return game.world().worldRotation(game.world().findById("me")).y;
}

TEST(Commands, NoneTakesEffectIfOneIsBadButLogsAreKept) {
    Played game(game2d(giver("a", "{kind: 'setPosition', x: 5, y: 0}, {kind: 'save', slot: 's', data: {}},"
                                  "{kind: 'log', message: 'one'}") +
                       "," + giver("b", "{kind: 'log', message: 'two'}, {kind: 'emit'}, {kind: 'log', message: '3'}")));
    EXPECT_FALSE(game.run(1));
    EXPECT_EQ(game.logs(), "one|two|3|");
    EXPECT_EQ(positionOf(game, "a").x, 0);
    EXPECT_TRUE(game.simulation.outbox().requests().empty());
}

TEST(Commands, AGameThatKeepsGoingLosesOnlyTheFailedCall) {
    Played game(game2d(R"({"id": "a", "behaviors": [)" + commandsAt(0, "[{kind: 'setProp', key: 'a', value: 1}]") +
                       "," + commandsAt(0, "[{kind: 'setProp', key: 'b', value: 2}, {kind: 'emit'}]") + "]}"),
                {.keepGoing = true});
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.field("a", "props"), R"({"a":1})");
}

TEST(Commands, ASteadyTickAllocatesNothingForThem) {
    const auto allocations = [](const std::string& commands) {
        Played game(game2d(R"({"id": "me", "body2d": {}, "primitive": {}, "behaviors": [)" +
                           script("i => ({state: null, commands: [" + commands + "]})") + "]}"),
                    {});
        EXPECT_OK(game.run(10));
        const std::size_t before = test::allocationCount();
        EXPECT_OK(game.run(20));
        return test::allocationCount() - before;
    };
    EXPECT_EQ(allocations("{kind: 'setVelocity', x: i.tick, y: 0}, {kind: 'setVisual', rotation: i.tick},"
                          "{kind: 'setProp', key: 'a', value: i.tick % 2}, {kind: 'emit', event: 'e', payload: [1]},"
                          "{kind: 'hud', id: 'a', text: 'a label too long for a small string', x: i.tick, y: 0}"),
              allocations(""));
}

TEST(Commands, LaterWritesWin) {
    Played game(
        game2d(R"({"id": "me", "body2d": {}, "behaviors": [)" + commandsAt(0, "[{kind: 'setVelocity', x: 1, y: 1}]") +
               "," + commandsAt(0, "[{kind: 'setVelocity', x: 2, y: 2}, {kind: 'setVelocity', x: 60, y: 0}]") + "]}"));
    ASSERT_OK(game.run(3));
    EXPECT_DOUBLE_EQ(game.value("me", "x"), 3);
    EXPECT_EQ(game.value("me", "y"), 0);
}

TEST(Commands, VelocityMovesOnlyABodyAndPositionIsNotSwept) {
    Played game(game2d(giver("ghost", "{kind: 'setVelocity', x: 60, y: 0}") + "," +
                       giver("me", "{kind: 'setPosition', x: 10, y: 0}",
                             R"("body2d": {"velocity": [60, 0]}, "collider2d": {"width": 1, "height": 1},)") +
                       R"(, {"id": "wall", "transform2d": {"x": 5}, "body2d": {"type": "static"},
                             "collider2d": {"width": 1, "height": 9}})"));
    EXPECT_EQ(game.story(1), "");
    EXPECT_EQ(game.value("me", "previousX"), 10);
    EXPECT_DOUBLE_EQ(game.value("me", "x"), 11);
    EXPECT_EQ(game.value("ghost", "x"), 0);
    EXPECT_EQ(game.value("ghost", "velocityX"), 60);

    const behaviors::Presentation& shown = game.simulation.behaviors()->presentation();
    EXPECT_TRUE(std::ranges::equal(shown.jumped(), std::array{game.world().findById("me")}));
    ASSERT_OK(game.run(1));
    EXPECT_TRUE(shown.jumped().empty());
}

TEST(Commands, EmitCarriesItsPayloadAndTarget) {
    Played game(game2d(giver("me", "{kind: 'emit', event: 'a', payload: {n: [1.5, null, 'é']}, target: {tag: 't'}},"
                                   "{kind: 'emit', event: 'b', payload: null, target: {entityId: 'me'}}")));
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.top("pendingEvents"),
              R"([{"kind":"trigger","event":"a","entityId":"me","payload":{"n":[1.5,null,"é"]},"target":{"tag":"t"}},)"
              R"({"kind":"trigger","event":"b","entityId":"me","payload":null,"target":{"entityId":"me"}}])");
}

TEST(Commands, SpawnDespawnAndTransition) {
    Played game(game2d(giver("me", "{kind: 'spawn', prefabId: 'bolt', x: 3, velocityY: 4},"
                                   "{kind: 'despawn', entityId: 'rock'}") +
                           R"(, {"id": "rock"}, {"id": "bolt", "templateOnly": true, "transform2d": {"x": 1, "y": 2},
                                "body2d": {"velocity": [7, 8]}, "behaviors": [)" +
                           commandsAt(1, "[{kind: 'sceneTransition', sceneId: 'main'},"
                                         "{kind: 'sceneTransition', sceneId: 'end'}]") +
                           "]}",
                       "", "", R"(, {"id": "end"})"));
    ASSERT_OK(game.run(1));
    for (const auto& [key, value] : Files{{"x", "3"}, {"y", "2"}, {"velocityX", "7"}, {"velocityY", "4"}})
        EXPECT_EQ(game.field("bolt#1", key), value);
    EXPECT_EQ(game.field("rock", "active"), "false");
    EXPECT_EQ(game.story(1), "1:sceneTransition(end)");
}

TEST(Commands, DamageAndHeal) {
    Played game(
        game2d(R"({"id": "foe", "behaviors": [{"kind": "health", "maximum": 5}]},
                          {"id": "me", "behaviors": [{"kind": "health", "maximum": 5}, )" +
               commandsAt(0, "[{kind: 'heal', amount: 9}, {kind: 'damage', amount: 3}, {kind: 'heal', amount: 1},"
                             "{kind: 'damage', amount: 9, entityId: 'foe'}]") +
               "]}"));
    EXPECT_EQ(game.story(1), "0:trigger(died,foe)");
    EXPECT_EQ(game.value("me", "health"), 3);
    EXPECT_EQ(game.value("foe", "health"), 0);
}

TEST(Commands, PropsKeepTheirOrderAndTheirOtherValues) {
    Played game(
        game2d(R"({"id": "me", "props": {"a": {"},": [1, "\"]"]}, "t\tb": 2, "c": 3}, "behaviors": [)" +
               commandsAt(0, R"([{kind: 'setProp', key: 't\\tb', value: null}, {kind: 'removeProp', key: 'c'}])") +
               "," + commandsAt(0, "[{kind: 'setProp', key: 'd', value: [1e21]}, {kind: 'removeProp', key: 'x'}]") +
               "]}, " + giver("bare", "{kind: 'setProp', key: 'a', value: 1}, {kind: 'removeProp', key: 'a'}")));
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.field("me", "props"), R"({"a":{"},":[1,"\"]"]},"t\u0009b":null,"d":[1e+21]})");
    EXPECT_EQ(game.field("bare", "props"), "{}");
}

TEST(Commands, LogsAreCutAndDoNotFail) {
    Played game(game2d(giver("me", "{kind: 'log', message: 'a'.repeat(999) + '😀', level: 'error'},"
                                   "...Array(40).fill({kind: 'log', message: 'b'})")));
    ASSERT_OK(game.run(1));
    const Outbox& outbox = game.simulation.outbox();
    ASSERT_EQ(outbox.lineCount(), 32U);
    EXPECT_EQ(outbox.line(0).text, std::string(999, 'a'));
    EXPECT_EQ(outbox.line(0).level, LogLevel::Error);
    ASSERT_EQ(outbox.reports().size(), 1U);
    EXPECT_EQ(outbox.reports()[0].code, "behavior.log-limit");
}

TEST(Commands, SavesAndLoadsLeaveInOrder) {
    Played game(game2d(giver("me", "{kind: 'save', slot: 'a-1', data: {n: 1}, snapshot: true},"
                                   "{kind: 'load', slot: 'B_2', scope: 'settings'}")));
    ASSERT_OK(game.run(1));
    using enum StorageRequest::Action;
    const std::vector<StorageRequest> expected{{Save, "progress", "a-1", R"({"n":1})", true},
                                               {Load, "settings", "B_2"}};
    EXPECT_TRUE(std::ranges::equal(game.simulation.outbox().requests(), expected));
}

TEST(Commands, PushesMoveADynamicBody) {
    // Each gives it 3 m/s, and forces last for one tick.
    for (const char* commands :
         {"{kind: 'setVelocity', velocity: {x: 3, y: 0, z: 0}}", "{kind: 'impulse', impulse: {x: 6, y: 0, z: 0}}",
          "{kind: 'addForce', force: {x: 160, y: 0, z: 0}}, {kind: 'addForce', force: {x: 200, y: 0, z: 0}}",
          "{kind: 'addForceAtPoint', force: {x: 360, y: 0, z: 0}, point: {x: 0, y: 0, z: 1}}"}) {
        Played game(ballGame(commands));
        ASSERT_OK(game.run(10));
        EXPECT_NEAR(positionOf(game, "me").x, 0.5, 1e-4) << commands;
        EXPECT_EQ(turnOf(game) > 0, std::string_view(commands).contains("point")) << commands;
    }
    Played game(ballGame("{kind: 'addTorque', torque: {x: 0, y: -10, z: 0}}"));
    ASSERT_OK(game.run(10));
    EXPECT_LT(turnOf(game), 0);
}

TEST(Commands, TeleportStopsABodyUnlessToldNotTo) {
    for (const bool stops : {true, false}) {
        Played game(ballGame(std::string("{kind: 'teleport', position: {x: 9, y: 0, z: 0}, rotation: [0, 1, 0, 0]") +
                                 (stops ? "}" : ", resetVelocity: false}"),
                             R"("velocity": [60, 0, 0], "angularVelocity": [0, 30, 0],)"));
        ASSERT_OK(game.run(1));
        EXPECT_NEAR(positionOf(game, "me").x, stops ? 9 : 10, 1e-4);
        EXPECT_EQ(turnOf(game) == 1, stops);
    }
}

TEST(Commands, APosedPlatformCarriesItsRider) {
    Played game(game3d(R"({"id": "lift", "body3d": {"type": "kinematic"},
        "collider3d": {"kind": "box", "halfExtents": [5, 0.5, 5]}, "behaviors": [)" +
                       script("i => ({state: null, commands: [{kind: 'setKinematicPose',"
                              "position: {x: Math.max(i.tick - 19, 0) / 10, y: 0, z: 0}}]})") +
                       R"(]}, {"id": "rider", "character3d": {}, "transform3d": {"position": [0, 1.55, 0]},
                               "collider3d": {"kind": "capsule", "radius": 0.5, "halfHeight": 0.5}})"));
    ASSERT_OK(game.run(40));
    EXPECT_EQ(positionOf(game, "lift").x, 2);
    EXPECT_NEAR(positionOf(game, "rider").x, 2, 0.05);
}

TEST(Commands, IntentStandsInForOneTickOfInput) {
    Played game(
        game3d(giver("me", "{kind: 'characterIntent', movement: {x: 1e14, y: 0, z: 0}}", R"("character3d": {},)")));
    const InputFrame left{.axes = {{"moveX", -1}}};
    ASSERT_OK(game.simulation.step(left));
    EXPECT_GT(positionOf(game, "me").x, 0);
    for (int i = 0; i < 5; i++) ASSERT_OK(game.simulation.step(left));
    EXPECT_LT(positionOf(game, "me").x, 0);
}

TEST(Commands, SpawnPlacesAPrefabsRoot) {
    Played game(
        game3d(giver("me", "{kind: 'spawn', prefabId: 'p', position: {x: 1, y: 2, z: 3}, rotation: [0, 1, 0, 0],"
                           "velocity: {x: 60, y: 0, z: 0}}"),
               R"("prefabs": {"p": {"rootId": "r", "entities": [
                           {"id": "r", "body3d": {"gravityScale": 0}, "collider3d": {"kind": "box"}}]}},)"));
    ASSERT_OK(game.run(2));
    EXPECT_NEAR(length(positionOf(game, "p#1/r") - Vec3{2, 2, 3}), 0, 1e-4);
    EXPECT_NEAR(game.world().worldRotation(game.world().findById("p#1/r")).y, 1, 1e-6);
}

/// The answers that another entity's script reads a tick after `queries`, with boxes at x = 2, 4 and 6.
std::string answersTo(const std::string& queries) {
    const auto box = [](const std::string& id, int x, const std::string& keys) {
        return R"(, {"id": ")" + id + R"(", "transform3d": {"position": [)" + std::to_string(x) +
               R"(, 0, 0]}, "body3d": {"type": "static"}, "collider3d": {)" + keys + R"("kind": "box"}})";
    };
    Played game(game3d(giver("me", queries, R"("body3d": {"type": "static"}, "collider3d": {"kind": "box"},)") +
                       box("far", 6, R"("category": 2,)") + box("near", 4, "") + box("mist", 2, R"("sensor": true,)") +
                       R"(, {"id": "reader", "behaviors": [)" +
                       script("i => ({state: null, commands: [{kind: 'log', message: JSON.stringify(i.queries,"
                              "(key, it) => typeof it === 'number' ? Math.round(it * 1000) / 1000 : it)}]})") +
                       "]}"));
    EXPECT_EQ(game.story(1), "0:[]");
    EXPECT_NE(game.top("queryResults"), "[]");
    const std::string answers = game.story(1).substr(2);
    EXPECT_EQ(game.story(1), "2:[]");
    return answers;
}

TEST(Commands, RaysPassTheCallerAndSensors) {
    const std::string ray = "{kind: 'rayQuery', origin: {x: 0, y: 0, z: 0}, direction: {x: 9, y: 0, z: 0}, ";
    EXPECT_EQ(answersTo(ray + "queryId: 'a', maxDistance: 9}, " + ray + "queryId: 'b', maxDistance: 3}"),
              R"([{"queryId":"a","entityId":"near","position":{"x":3.5,"y":0,"z":0},"normal":{"x":-1,"y":0,"z":0},)"
              R"("distance":3.5},{"queryId":"b"}])");
    EXPECT_TRUE(answersTo(ray + "queryId: 'a', maxDistance: 9, mask: 2}").contains(R"("entityId":"far")"));
}

TEST(Commands, ShapesFindEntitiesInOrder) {
    const auto answer = [](const std::string& keys) {
        return answersTo("{kind: 'shapeQuery', queryId: 'q', position: {x: 0, y: 0, z: 0}, " + keys + "}");
    };
    const auto hits = [](const std::string& list, const std::string& truncated = "false") {
        return R"([{"queryId":"q","hits":[)" + list + R"(],"truncated":)" + truncated + "}]";
    };
    const std::string far = R"({"entityId":"far","position":{"x":6,"y":0,"z":0}})",
                      near = R"({"entityId":"near","position":{"x":4,"y":0,"z":0}})",
                      mist = R"({"entityId":"mist","position":{"x":2,"y":0,"z":0}})";
    const std::string sphere = "shape: {kind: 'sphere', radius: 9}";
    const std::string capsule = "shape: {kind: 'capsule', radius: 0.5, halfHeight: 4}";
    EXPECT_EQ(answer(sphere + ", maximumResults: 2"), hits(far + "," + near));
    EXPECT_EQ(answer(sphere + ", maximumResults: 1"), hits(far, "true"));
    EXPECT_EQ(answer(sphere + ", mask: 1"), hits(near));
    EXPECT_EQ(answer("shape: {kind: 'box', halfExtents: {x: 2, y: 1, z: 1}}, includeSensors: true"), hits(mist));
    EXPECT_EQ(answer(capsule), hits(""));
    EXPECT_EQ(answer(capsule + ", rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2]"), hits(near));
}

TEST(Commands, AShapeHitIsWhereTheColliderIs) {
    Played game(game3d(giver("me", "{kind: 'shapeQuery', queryId: 'q', position: {x: 0, y: 0, z: 0},"
                                   "shape: {kind: 'sphere', radius: 9}}") +
                       R"(, {"id": "post", "transform3d": {"position": [4, 0, 0], "rotation": [0, 0, 1, 0]},
                             "collider3d": {"offset": [1, 0, 2]}})"));
    ASSERT_OK(game.run(1));
    EXPECT_TRUE(game.top("queryResults").contains(R"("position":{"x":3,"y":0,"z":2})")) << game.top("queryResults");
}

TEST(Commands, APlaceThatPhysicsCannotReachIsTheScriptsMistake) {
    const auto outcomeOf = [](const std::string& command) {
        Played game(game3d(giver("me", "{position: {x: 1e9, y: 0, z: 0}, " + command + "}",
                                 R"("body3d": {"type": "kinematic"}, "collider3d": {},)") +
                           R"(, {"id": "crate", "templateOnly": true, "body3d": {}, "collider3d": {}},
                                {"id": "star", "templateOnly": true})"));
        const Status status = game.run(2);
        return status ? "ok" : status.error().where.file + " " + status.error().message.substr(0, 11);
    };
    EXPECT_EQ(outcomeOf("kind: 'setKinematicPose'"), "game.json commands[0]");
    EXPECT_EQ(outcomeOf("kind: 'spawn', prefabId: 'crate'"), "game.json commands[0]");
    EXPECT_EQ(outcomeOf("kind: 'spawn', prefabId: 'star'"), "ok");
}

TEST(Commands, ATransitionForgetsAnswersLabelsAndWidgets) {
    Played game(
        game3d(giver("me", "{kind: 'hud', id: 'a', text: 'b', x: 0, y: 0}, {kind: 'ui', id: 's', visible: false},"
                           "{kind: 'shapeQuery', queryId: 'q', position: {x: 0, y: 0, z: 0},"
                           "shape: {kind: 'sphere', radius: 1}}, {kind: 'sceneTransition', sceneId: 'main'}"),
               R"("ui": {"nodes": [{"kind": "stack", "id": "s"}]},)"));
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.top("queryResults") + game.top("hud") + game.top("ui"), "[][]absent");
}

} // namespace
} // namespace rondo::sim
