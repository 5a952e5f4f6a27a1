#include "behavior_fixture.hpp"

#include <cmath>

namespace rondo::sim {
namespace {

using test::outcome;

const std::string kHero = R"({"id": "hero", "body2d": {}, "collider2d": {}},)";
const std::string kGravity = R"("gravity": [0, -30],)";

/// A sensor at the origin.
std::string zone(const std::string& id, const std::string& behaviors, const std::string& more = "") {
    return R"({"id": ")" + id + R"(", "collider2d": {"sensor": true}, )" + more + R"("behaviors": [)" + behaviors +
           "]}";
}

std::string sender(int tick, const std::string& commands) {
    return R"({"id": "sender", "behaviors": [)" + commandsAt(tick, commands) + "]},";
}

TEST(Movement, OverwritesBothPartsOfTheVelocityWithTheHeldDirection) {
    Played game(game2d(R"({"id": "hero", "body2d": {"velocity": [9, 9]}, "behaviors": [
        {"kind": "movement", "speed": 6, "left": "a", "right": "d", "up": "w", "down": "s"}]})"));
    const double diagonal = 1 / std::sqrt(2.0) * 6;
    const struct {
        std::vector<std::string> held;
        double x, y;
    } cases[] = {{{}, 0, 0},        {{"d"}, 6, 0},           {{"a"}, -6, 0},
                 {{"w"}, 0, 6},     {{"s"}, 0, -6},          {{"a", "d"}, 0, 0},
                 {{"right"}, 0, 0}, {{"a", "d", "w"}, 0, 6}, {{"a", "w"}, -diagonal, diagonal}};
    for (const auto& [held, x, y] : cases) {
        ASSERT_EQ(game.story(1, {.pressed = held}), "");
        EXPECT_EQ(game.value("hero", "velocityX"), x);
        EXPECT_EQ(game.value("hero", "velocityY"), y);
    }
    EXPECT_NEAR(game.value("hero", "x"), -diagonal / 60, 1e-12);
}

TEST(Movement, NamesItsActionsAfterItsKeysByDefault) {
    Played game(game2d(R"({"id": "hero", "body2d": {}, "behaviors": [{"kind": "movement"}]})"));
    ASSERT_EQ(game.story(12, {.pressed = {"right"}}), "");
    EXPECT_NEAR(game.value("hero", "x"), 1, 1e-12);
}

TEST(Patrol, GoesToEitherSideOfWhereItStarted) {
    for (const std::string axis : {"x", "y"}) {
        Played game(game2d(R"({"id": "guard", "transform2d": {"x": 10, "y": 10}, "body2d": {"velocity": [3, 3]},
            "behaviors": [{"kind": "patrol", "speed": 60, "distance": 2, "axis": ")" +
                           axis + R"("}]})"));
        std::string path;
        for (int tick = 0; tick < 8; tick++) {
            ASSERT_OK(game.run(1));
            path += game.field("guard", axis) + " ";
        }
        EXPECT_EQ(path, "11 12 11 10 9 8 9 10 ");
        EXPECT_EQ(game.field("guard", axis == "x" ? "y" : "x"), "10");
        EXPECT_EQ(game.field("guard", "patrolOrigin"), "10");
        EXPECT_EQ(game.field("guard", "patrolDirection"), "1");
    }
}

TEST(Patrol, KeepsFallingOnlyIfGravityActsOnItsBody) {
    const std::string patrol = R"("behaviors": [{"kind": "patrol"}]})";
    Played game(game2d(R"({"id": "heavy", "body2d": {}, )" + patrol +
                           R"(, {"id": "light", "body2d": {"gravityScale": 0, "velocity": [0, 5]}, )" + patrol +
                           R"(, {"id": "lift", "body2d": {"type": "static", "velocity": [0, 5]}, )" + patrol,
                       kGravity));
    ASSERT_OK(game.run(10));
    EXPECT_NEAR(game.value("heavy", "velocityY"), -5, 1e-12);
    EXPECT_EQ(game.value("light", "velocityY"), 0);
    EXPECT_EQ(game.value("lift", "velocityY"), 0);
    EXPECT_NEAR(game.value("lift", "x"), 10.0 / 60, 1e-12);
}

TEST(Patrol, TurnsAtAWallInTheTickThatItMeetsIt) {
    Played game(game2d(R"(
        {"id": "guard", "body2d": {}, "collider2d": {}, "behaviors": [{"kind": "patrol", "speed": 60, "distance": 99}]},
        {"id": "wall", "transform2d": {"x": 2.5}, "body2d": {"type": "static"}, "collider2d": {}})"));
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.field("guard", "patrolDirection"), "1");
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.field("guard", "patrolDirection"), "-1");
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.value("guard", "x"), 0.5);
}

TEST(Patrol, OfSeveralTheFirstSetsTheOriginAndTurnsAtWalls) {
    Played game(
        game2d(R"({"id": "guard", "transform2d": {"x": 1, "y": 7}, "body2d": {}, "collider2d": {}, "behaviors": [
        {"kind": "patrol", "distance": 99}, {"kind": "patrol", "axis": "y", "distance": 99},
        {"kind": "patrol", "speed": 60, "distance": 99}, {"kind": "health", "maximum": 3}, {"kind": "health"}]},
        {"id": "wall", "transform2d": {"x": 2.5, "y": 7}, "body2d": {"type": "static"}, "collider2d": {}})"));
    EXPECT_EQ(game.story(1), "0:enter(guard,wall)");
    EXPECT_EQ(game.value("guard", "patrolOrigin"), 1);
    EXPECT_EQ(game.value("guard", "patrolDirection"), -1);
    EXPECT_EQ(game.value("guard", "health"), 3);
}

TEST(Patrol, TurnsAtLedgesOnlyIfAskedTo) {
    for (const bool turns : {true, false}) {
        Played game(game2d(R"(
            {"id": "floor", "body2d": {"type": "static"}, "collider2d": {"width": 4}},
            {"id": "guard", "transform2d": {"y": 1}, "body2d": {}, "collider2d": {}, "behaviors": [
                {"kind": "patrol", "speed": 6, "distance": 99, "turnAtLedges": )" +
                               std::string(turns ? "true" : "false") + "}]}",
                           kGravity));
        ASSERT_OK(game.run(120));
        EXPECT_EQ(game.value("guard", "y") == 1, turns);
        EXPECT_EQ(std::abs(game.value("guard", "x")) < 1.6, turns);
    }
}

TEST(Collectible, GoesOnceToTheFirstCollectorAndStaysInactive) {
    Played game(game2d(kHero + R"({"id": "rival", "body2d": {}, "collider2d": {"category": 2, "mask": 4}},
        {"id": "coin", "collider2d": {"sensor": true, "category": 5}, "behaviors": [{"kind": "collectible", "score": 5}]})"));
    EXPECT_EQ(game.story(3), "0:enter(hero,coin) 0:collected(coin,hero) 0:enter(rival,coin) "
                             "1:exit(hero,coin) 1:exit(rival,coin)");
    EXPECT_EQ(game.top("score"), "5");
    EXPECT_EQ(game.field("coin", "active"), "false");
}

TEST(Collectible, IsNotCollectedWhileQueuedForDespawn) {
    Played game(game2d(kHero + sender(0, "[{kind: 'despawn', entityId: 'coin'}]") +
                       zone("coin", R"({"kind": "collectible"})")));
    EXPECT_EQ(game.story(1), "0:enter(hero,coin)");
    EXPECT_EQ(game.top("score"), "0");
}

TEST(Interaction, A2dSensorActivatesAndDoesNotCollect) {
    Played game(game2d(R"({"id": "ghost", "body2d": {}, "collider2d": {"sensor": true}},)" +
                       zone("coin", R"({"kind": "collectible"}, {"kind": "trigger", "event": "boo"})")));
    EXPECT_EQ(game.story(2), "0:enter(ghost,coin) 0:trigger(boo,coin)");
}

TEST(Interaction, BothSidesOfAPairAreTriedTheFirstAsActorFirst) {
    const auto body = [](const std::string& id) {
        return R"({"id": ")" + id + R"(", "body2d": {}, "collider2d": {}, "behaviors": [
            {"kind": "trigger", "event": "hit"}, {"kind": "collectible"}]})";
    };
    Played game(game2d(body("a") + "," + body("b")));
    EXPECT_EQ(game.story(1), "0:enter(a,b) 0:trigger(hit,b) 0:collected(b,a) 0:trigger(hit,a) 0:collected(a,b)");
}

TEST(Interaction, In3dTheInteractionActorDecides) {
    const std::pair<std::string, std::string> cases[] = {
        {"", ""},
        {R"("collects": true)", " 0:collected(gem,ball)"},
        {R"("activatesTriggers": true)", " 0:trigger(near,gem)"},
    };
    for (const auto& [powers, expected] : cases) {
        Played game(game3d(R"(
            {"id": "ball", "body3d": {"type": "dynamic"}, "collider3d": {"kind": "sphere", "radius": 0.5},
             "interactionActor": {)" +
                           powers + R"(}},
            {"id": "gem", "body3d": {"type": "static"}, "collider3d": {"kind": "sphere", "radius": 1, "sensor": true},
             "behaviors": [{"kind": "collectible"}, {"kind": "trigger", "event": "near"}]})"));
        EXPECT_EQ(game.story(1), "0:enter(ball,gem)" + expected);
    }
}

TEST(Trigger, FiresOnEachEnter) {
    Played game(game2d(R"({"id": "guard", "transform2d": {"x": -3}, "body2d": {}, "collider2d": {},
                           "behaviors": [{"kind": "patrol", "speed": 60, "distance": 6}]},)" +
                       zone("gate", R"({"kind": "trigger", "event": "pass"})")));
    const std::string story = game.story(12);
    EXPECT_EQ(std::ranges::count(story, 'p'), 2) << story;
}

TEST(Health, StartsAtItsMaximumAndEmitsDiedOnceOnReachingZero) {
    Played game(game2d(R"({"id": "orc", "behaviors": [{"kind": "health", "maximum": 5}, )" + script(R"(i => ({
        state: null,
        commands: [{kind: 'log', message: '' + i.entity.health}, {kind: i.tick === 3 ? 'heal' : 'damage', amount: i.tick === 3 ? 9 : 3}]
    }))") + "]}"));
    EXPECT_EQ(game.field("orc", "health"), "5");
    EXPECT_EQ(game.story(4), "0:5 1:2 1:trigger(died,orc) 2:0 3:0");
    EXPECT_EQ(game.field("orc", "health"), "5");
}

TEST(Spawn, MakesOneInstanceATickAfterAnyNumberOfMatchingTriggers) {
    Played game(game2d(sender(1, "[{kind: 'emit', event: 'go'}, {kind: 'emit', event: 'go'}]") + R"(
        {"id": "nest", "transform2d": {"x": 50}, "behaviors": [{"kind": "spawn", "prefabId": "egg", "onEvent": "go"}]},
        {"id": "egg", "templateOnly": true, "transform2d": {"x": 7}, "body2d": {},
         "behaviors": [{"kind": "health", "maximum": 2}, {"kind": "patrol"}]})"));
    ASSERT_OK(game.run(2));
    EXPECT_EQ(game.field("egg#1", "x"), "gone");
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.field("egg#1", "x"), "7");
    EXPECT_EQ(game.field("egg#1", "patrolOrigin"), "7");
    EXPECT_EQ(game.field("egg#1", "health"), "2");
    EXPECT_EQ(game.field("egg#1", "sourceId"), R"("egg")");
    EXPECT_EQ(game.field("egg#1", "spawnTick"), "3");
    EXPECT_EQ(game.field("nest", "sourceId"), "absent");
    ASSERT_OK(game.run(3));
    EXPECT_EQ(game.field("egg#2", "x"), "gone");
}

TEST(Spawn, HearsOnlyTriggersThatReachItsOwner) {
    const std::pair<std::string, bool> cases[] = {
        {"event: 'go'", true},
        {"event: 'stop'", false},
        {"event: 'go', target: {entityId: 'nest'}", true},
        {"event: 'stop', target: {entityId: 'nest'}", false},
        {"event: 'go', target: {entityId: 'sender'}", false},
        {"event: 'go', target: {tag: 'nests'}", true},
        {"event: 'go', target: {tag: 'nest'}", false},
    };
    for (const auto& [fields, heard] : cases) {
        Played game(game2d(sender(0, "[{kind: 'emit', " + fields + "}]") + R"({"id": "egg", "templateOnly": true},
            {"id": "nest", "tags": ["a", "nests"], "behaviors": [{"kind": "spawn", "prefabId": "egg", "onEvent": "go"}]})"));
        ASSERT_OK(game.run(2));
        EXPECT_EQ(game.field("egg#1", "active"), heard ? "true" : "gone") << fields;
    }
}

TEST(SceneTransition, TheLastRequestWinsAndScoreAndEventsCarryOver) {
    Played game(game2d(kHero + zone("door", R"({"kind": "collectible", "score": 3}, {"kind": "winWhenCollected"})") +
                           "," + zone("exit", R"({"kind": "trigger", "event": "leave"},
                                {"kind": "sceneTransition", "sceneId": "main", "onEvent": "leave"},
                                {"kind": "sceneTransition", "sceneId": "next", "onEvent": "leave"})"),
                       "", "", R"(, {"id": "next", "entities": [{"id": "sign", "behaviors": [)" + script(R"(i => ({
        state: null, commands: i.events.map(e => ({kind: 'log', message: e.kind}))
    }))") + "]}]}"));
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.story(3), "1:exit(hero,door) 1:sceneTransition(next) 2:contact 2:contact 2:sceneTransition");
    EXPECT_EQ(game.top("sceneId"), R"("next")");
    EXPECT_EQ(game.top("score"), "3");
    EXPECT_EQ(game.top("won"), "true");
    EXPECT_EQ(game.field("sign", "spawnTick"), "2");
}

TEST(Win, ComesOnceEvenFromATemplateAndPlayGoesOn) {
    Played game(game2d(R"(
        {"id": "hero", "body2d": {"velocity": [60, 0]}, "collider2d": {"width": 0.1}},
        {"id": "rules", "templateOnly": true, "behaviors": [{"kind": "winWhenCollected", "count": 3}]},)" +
                       zone("a", R"({"kind": "collectible", "score": 2})", R"("transform2d": {"x": 1},)") + "," +
                       zone("b", R"({"kind": "collectible", "score": 2})", R"("transform2d": {"x": 2},)") + "," +
                       zone("c", R"({"kind": "collectible", "score": 2})", R"("transform2d": {"x": 3},)")));
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.top("won"), "false");
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.top("pendingEvents"),
              R"([{"kind":"contact","entityId":"hero","otherId":"b","phase":"enter","normalX":-1,"normalY":0},)"
              R"({"kind":"collected","entityId":"b","byId":"hero","score":2},)"
              R"({"kind":"contact","entityId":"hero","otherId":"a","phase":"exit","normalX":0,"normalY":0},)"
              R"({"kind":"win","score":4}])");
    EXPECT_EQ(game.story(1), "2:enter(hero,c) 2:collected(c,hero) 2:exit(hero,b)");
    EXPECT_EQ(game.top("score"), "6");
    EXPECT_EQ(game.top("won"), "true");
}

TEST(Lifetime, CountsFromTheEntitysFirstTick) {
    const std::string brief = R"("behaviors": [{"kind": "lifetime", "ticks": 2}]})";
    Played game(game2d(sender(1, "[{kind: 'spawn', prefabId: 'spark'}]") + R"({"id": "smoke", )" + brief +
                       R"(, {"id": "spark", "templateOnly": true, )" + brief));
    std::string seen;
    for (int tick = 0; tick < 5; tick++) {
        ASSERT_OK(game.run(1));
        seen += game.field("smoke", "active") + "/" + game.field("spark#1", "active") + " ";
    }
    EXPECT_EQ(seen, "true/gone true/true false/true false/true false/gone ");
}

const std::string kAssets = R"("assets": {"ding": {"mediaKind": "audio"}, "logo": {"mediaKind": "image"}},)";

std::string sound(const std::string& onEvent, const std::string& more = "") {
    return R"("audioSource": {"assetId": "ding", )" + more + R"("onEvent": ")" + onEvent + R"("},)";
}

TEST(AudioSource, AnswersThisTicksEventsInEntityOrder) {
    const auto listener = [](const std::string& id, const std::string& onEvent) {
        return R"({)" + sound(onEvent) + R"("id": ")" + id + R"("},)";
    };
    Played game(
        game2d(kHero + listener("early", "win") + listener("stranger", "collected") +
                   zone("coin", R"({"kind": "collectible"}, {"kind": "winWhenCollected"})", sound("collected")) + "," +
                   listener("late", "win") + listener("toucher", "contact"),
               "", kAssets));
    EXPECT_EQ(game.story(1),
              "0:enter(hero,coin) 0:collected(coin,hero) 0:win() 0:audio(ding) 0:audio(ding) 0:audio(ding)");
    const Json events = *parseJson(game.top("pendingEvents"));
    EXPECT_EQ(events.items.at(3).dump(), R"({"kind":"audio","action":"start","assetId":"ding",)"
                                         R"("voiceId":"effect:main:coin:1:3","loop":false,"volume":1,)"
                                         R"("fadeInTicks":0,"fadeOutTicks":0})");
    EXPECT_EQ(events.items.at(4).find("voiceId")->text, "effect:main:late:1:4");
    EXPECT_EQ(events.items.at(5).find("voiceId")->text, "effect:main:toucher:1:5");
}

TEST(AudioSource, PlaysOnceForTheTriggersThatReachItAndPlacesASpatialSound) {
    const std::string ring = "{kind: 'emit', event: 'ring', target: {entityId: 'bell'}}";
    Played game(game2d(sender(0, "[" + ring + ", " + ring + "]") + "{" + sound("ring") + R"("id": "other"}, {)" +
                           sound("ring", R"("volume": 0.5, "spatial": true, "maxDistance": 9,)") +
                           R"("id": "bell", "transform2d": {"x": 2}})",
                       "", kAssets));
    EXPECT_EQ(game.story(1), "0:trigger(ring,sender) 0:trigger(ring,sender) 0:audio(ding)");
    const Json audio = parseJson(game.top("pendingEvents"))->items.back();
    EXPECT_EQ(audio.find("volume")->number, 0.5);
    EXPECT_EQ(audio.find("emitter")->dump(), R"({"entityId":"bell","position":{"x":2,"y":0,"z":0},"minDistance":1,)"
                                             R"("maxDistance":9,"rolloff":1,"distanceModel":"inverse","doppler":0})");
    EXPECT_EQ(game.story(1), "");
}

TEST(BehaviorsInTheGameFile, AreCheckedWithTheirPlace) {
    // Each entity is on line 2, and the 1st character of its keys in column 13.
    const std::pair<std::string, std::string> cases[] = {
        {R"("behaviors": [{"kind": "helth"}])", "game.bad-value game.json:2:36"},
        {R"("behaviors": [{}])", "game.missing-key game.json:2:27"},
        {R"("behaviors": [{"kind": "health", "speed": 1}])", "game.unknown-key game.json:2:46"},
        {R"("behaviors": [{"kind": "health", "maximum": 0}])", "game.bad-value game.json:2:57"},
        {R"("behaviors": [{"kind": "lifetime", "ticks": 1.5}])", "game.bad-value game.json:2:57"},
        {R"("behaviors": [{"kind": "trigger"}])", "game.missing-key game.json:2:27"},
        {R"("behaviors": [{"kind": "trigger", "event": ")" + std::string(128, 'e') + R"("}])", "ok"},
        {R"("behaviors": [{"kind": "trigger", "event": ")" + std::string(129, 'e') + R"("}])",
         "game.bad-value game.json:2:56"},
        {R"("behaviors": [{"kind": "movement"}])", "game.missing-body game.json:2:36"},
        {R"("behaviors": [{"kind": "patrol"}])", "game.missing-body game.json:2:36"},
        {R"("behaviors": [{"kind": "movement"}], "body2d": {"type": "static"})", "game.missing-body game.json:2:36"},
        {R"("behaviors": [{"kind": "movement", "up": "fly"}], "body2d": {})", "game.unknown-action game.json:2:54"},
        {R"("behaviors": [{"kind": "spawn", "prefabId": "e", "onEvent": "x"}])", "game.unknown-prefab game.json:2:57"},
        {R"("behaviors": [{"kind": "sceneTransition", "sceneId": "x", "onEvent": "x"}])",
         "game.unknown-scene game.json:2:66"},
        {R"("audioSource": {"assetId": "dong", "onEvent": "x"})", "game.unknown-asset game.json:2:40"},
        {R"("audioSource": {"assetId": "logo", "onEvent": "x"})", "game.bad-value game.json:2:40"},
        {R"("audioSource": {"volum": 1, "assetId": "ding", "onEvent": "x"})", "game.unknown-key game.json:2:29"},
    };
    for (const auto& [keys, expected] : cases) {
        const Running game(game2d(R"({"id": "e", )" + keys + "}", "", kAssets + R"("inputActions": ["jump"],)"));
        EXPECT_EQ(outcome(game.status), expected) << keys;
    }
}

TEST(BehaviorsInTheGameFile, In3dRefuseSteeringAndMoreThan64) {
    const auto load = [](const std::string& behaviors) {
        const Running game(game3d(R"({"id": "e", "behaviors": [)" + behaviors + "]}"));
        return game.status ? "ok" : game.status.error().code;
    };
    EXPECT_EQ(load(R"({"kind": "patrol"})"), "game.wrong-dimension");
    std::string many;
    for (int i = 0; i < 64; i++) many += R"({"kind": "health"},)";
    EXPECT_EQ(load(many), "ok");
    EXPECT_EQ(load(many + R"({"kind": "health"})"), "game.bad-value");
}

TEST(BuiltInBehaviors, AllocateNothingInASteadyTick) {
    Running game(
        game2d(R"(
        {"id": "floor", "body2d": {"type": "static"}, "collider2d": {"width": 4}},
        {"id": "a guard with a long name", "transform2d": {"y": 1}, "body2d": {}, "collider2d": {}, "behaviors": [
            {"kind": "patrol", "speed": 6, "turnAtLedges": true}, {"kind": "winWhenCollected"}]},)" +
                   zone("gate", R"({"kind": "trigger", "event": "pass"})", R"("transform2d": {"x": 1.5, "y": 1},)"),
               kGravity));
    ASSERT_OK(game.run(200));
    ASSERT_OK(game.simulation.seek(100));
    ASSERT_OK(game.run(1));
    const std::size_t before = test::allocationCount();
    const Status status = game.run(15);
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_OK(status);
}

} // namespace
} // namespace rondo::sim
