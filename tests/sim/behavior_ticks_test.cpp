// The order of a tick, and behaviors beside the other kinds of rule.
#include "behavior_fixture.hpp"

namespace rondo::sim {
namespace {

std::string entity(const std::string& id, const std::string& behaviors, const std::string& more = "") {
    return R"({"id": ")" + id + R"(", )" + more + R"("behaviors": [)" + behaviors + "]},";
}

/// Logs the value of a JavaScript expression on every tick.
std::string logs(const std::string& expression) {
    return script("i => ({state: null, commands: [{kind: 'log', message: '' + (" + expression + ")}]})");
}

/// A lifecycle object with one hook, which logs the value of an expression.
std::string hookLogs(const std::string& hook, const std::string& expression) {
    return script("({" + hook + "(i, e) { return {commands: [{kind: 'log', message: '' + (" + expression + ")}]}; }})");
}

const std::string kMourned = hookLogs("onDestroy", "'bye-' + i.entity.id");
const std::string kTemplate = R"("templateOnly": true,)";
const std::string kClass = R"("scripts": [{"file": "main.mjs"}],)";

Files withClass(Files files, const std::string& members) {
    files["main.mjs"] = "import { Script } from 'playcanvas';\n"
                        "export class Main extends Script { static scriptName = 'main'; tick = 0; " +
                        members + " }";
    return files;
}

TEST(BehaviorTick, RunsEntitiesThenTheirBehaviorsInOrderAndSkipsTheInactive) {
    Played game(game2d(entity("b", logs("'b0'") + "," + logs("'b1'"), R"("body2d": {},)") +
                       entity("off", logs("'off'"), R"("enabled": false,)") +
                       entity("mould", logs("'mould'"), kTemplate) + entity("a", logs("'a0'"))));
    EXPECT_EQ(game.story(1), "0:b0 0:b1 0:a0");
}

TEST(BehaviorTick, AScriptSeesEarlierSteeringInItsEntityAndNeverInTheWorld) {
    const std::string look = logs("i.entity.velocityX + '/' + world.get('hero').velocityX");
    Played game(game2d(entity("hero", look + R"(, {"kind": "movement", "speed": 2}, )" + look, R"("body2d": {},)")));
    EXPECT_EQ(game.story(2, {.pressed = {"right"}}), "0:0/0 0:2/0 1:2/2 1:2/2");
}

TEST(BehaviorTick, CommandsFollowEveryCallAndTheLaterWins) {
    const auto push = [](const std::string& speed) {
        return commandsAt(0, "[{kind: 'setVelocity', x: " + speed + ", y: 0}]");
    };
    Played game(game2d(
        entity("hero", push("30") + "," + push("60") + "," + logs("i.entity.velocityX") + R"(, {"kind": "movement"})",
               R"("body2d": {},)")));
    EXPECT_EQ(game.story(1), "0:0");
    EXPECT_EQ(game.field("hero", "x"), "1");
}

TEST(BehaviorTick, EventsArriveATickLateInTheOrderOfThePhases) {
    Played game(game2d(
        entity("hero", commandsAt(0, "[{kind: 'emit', event: 'hi', payload: {n: [1]}, target: {tag: 'nobody'}}]"),
               R"("body2d": {}, "collider2d": {},)") +
        entity("coin", R"({"kind": "collectible"}, {"kind": "winWhenCollected"})",
               R"("collider2d": {"sensor": true},)") +
        entity("spy", logs("i.events.map(e => e.kind)"))));
    EXPECT_EQ(game.story(1), "0: 0:trigger(hi,hero) 0:enter(hero,coin) 0:collected(coin,hero) 0:win()");
    EXPECT_EQ(parseJson(game.top("pendingEvents"))->items.at(0).dump(),
              R"({"kind":"trigger","event":"hi","entityId":"hero","payload":{"n":[1]},"target":{"tag":"nobody"}})");
    EXPECT_EQ(game.story(3), "1:trigger,contact,collected,win 1:exit(hero,coin) 2:contact 3:");
}

TEST(BehaviorTick, A3dContactNamesItsSceneAndAnInstanceThatIsGone) {
    const std::string ball = R"("collider3d": {"kind": "sphere", "radius": 1)";
    Played game(game3d(entity("zone", commandsAt(0, "[{kind: 'spawn', prefabId: 'ball'}]"),
                              R"("body3d": {"type": "static"}, )" + ball + R"(, "sensor": true},)") +
                       entity("ball", R"({"kind": "lifetime", "ticks": 1})",
                              kTemplate + R"("body3d": {"type": "dynamic"}, )" + ball + "},")));
    EXPECT_EQ(game.story(4), "1:enter(zone,ball#1) 3:exit(zone,ball#1)");
    EXPECT_EQ(game.top("pendingEvents"), R"([{"kind":"contact","sceneId":"main","entityId":"zone","otherId":"ball#1",)"
                                         R"("phase":"exit","sensor":true,"normal":{"x":0,"y":0,"z":0}}])");
}

TEST(BehaviorTick, TouchingIsKnownOnAnEntitysFirstTick) {
    const std::string stands = R"("transform2d": {"y": 1}, "body2d": {}, "collider2d": {},)";
    const std::string feel = hookLogs("onStart", "i.entity.touching.down");
    Played game(game2d(entity("floor", commandsAt(0, "[{kind: 'spawn', prefabId: 'egg', x: 3}]"),
                              R"("body2d": {"type": "static"}, "collider2d": {"width": 9},)") +
                       entity("hero", feel, stands) + entity("egg", feel, kTemplate + stands)));
    EXPECT_EQ(game.story(2), "0:true 0:enter(hero,floor) 1:true 1:enter(egg#1,floor)");
}

TEST(BehaviorTick, TooManyEventsAreALimit) {
    const std::string emit = "{kind: 'emit', event: 'e'},";
    Played game(game2d(entity("a", commandsAt(0, "[" + emit + emit + "]") + "," +
                                       commandsAt(1, "[" + emit + emit + emit + "]")),
                       "", R"("limits": {"events": 2},)"),
                {.keepGoing = true});
    const Status status = game.run(2);
    ASSERT_FALSE(status);
    EXPECT_EQ(status.error().code, "behavior.event-limit");
    EXPECT_EQ(game.simulation.tick(), 1);
}

TEST(BehaviorTick, TooMuchTextInEventsIsALimit) {
    std::string triggers;
    for (int i = 0; i < 260; i++) triggers += R"({"kind": "trigger", "event": "e"},)";
    Played game(game2d(R"({"id": "hero", "body2d": {}, "collider2d": {}},)" +
                       entity(std::string(1 << 20, 'z'), triggers, R"("collider2d": {"sensor": true},)")),
                {});
    const Status status = game.run(1);
    ASSERT_FALSE(status);
    EXPECT_TRUE(status.error().message.contains("256 MiB")) << status.error().message;
}

TEST(OnDestroy, RunsFirstATickLaterAuthoredEntitiesInOrderThenInstancesByKey) {
    Played game(game2d(
        entity("boss",
               commandsAt(0, "['z', 'y'].map(prefabId => ({kind: 'spawn', prefabId}))") + "," +
                   commandsAt(1, "['z#1', 'a', 'y#2', 'b', 'b'].map(entityId => ({kind: 'despawn', entityId}))") + "," +
                   commandsAt(2, "[{kind: 'log', message: 'boss'}]")) +
        entity("b", kMourned) + entity("a", kMourned) + entity("z", kMourned, kTemplate) +
        entity("y", kMourned, kTemplate)));
    EXPECT_EQ(game.story(2), "");
    EXPECT_TRUE(game.top("scriptState").contains("z#1"));
    EXPECT_EQ(game.story(3), "2:bye-b 2:bye-a 2:bye-y#2 2:bye-z#1 2:boss");
    EXPECT_FALSE(game.top("scriptState").contains("z#1"));
    EXPECT_TRUE(game.top("scriptState").contains(R"([\"main\",\"a\",0])"));
}

TEST(OnDestroy, SeesTheFinalValuesAndMayEmit) {
    Played game(game2d(entity("gun", commandsAt(0, "[{kind: 'spawn', prefabId: 'shot', velocityX: 60}]")) +
                       entity("shot", R"({"kind": "lifetime", "ticks": 1}, )" + script(R"(({
                           onDestroy: ({entity}) => ({commands: [{kind: 'emit', event: entity.x + '/' + entity.active}]})
                       }))"),
                              kTemplate + R"("body2d": {},)")));
    EXPECT_EQ(game.story(5), "3:trigger(2/false,shot#1)");
}

TEST(OnDestroy, RunsForAChildOnlyIfItEndsWithItsParent) {
    const std::string family = entity("a", R"({"kind": "lifetime", "ticks": 1},)" + kMourned) +
                               entity("child", kMourned, R"("parentId": "a",)");
    EXPECT_EQ(Played(game3d(family)).story(4), "2:bye-a 2:bye-child");
    EXPECT_EQ(Played(game3d(family, R"("schemaVersion": 3,)")).story(4), "2:bye-a");
}

TEST(OnDestroy, IsSkippedByATransitionEvenForWhatWasDespawnedWithIt) {
    Played game(
        game2d(entity("door",
                      commandsAt(1, "[{kind: 'despawn', entityId: 'a'}, {kind: 'sceneTransition', sceneId: 'main'}]")) +
               entity("a", kMourned) + entity("b", kMourned + "," + hookLogs("onStart", "'start'"))));
    EXPECT_EQ(game.story(4), "0:start 1:sceneTransition(main) 2:start");
}

TEST(OnDestroy, IsSkippedForAScriptThatNeverRan) {
    Played game(withClass(game2d(entity("main", "", kClass) + entity("a", kMourned) + entity("b", kMourned)),
                          "initialize() { this.app.root.findByName('a').destroy(); }"));
    EXPECT_EQ(game.story(3), "");
}

TEST(OnDestroy, RunsForEachEntityThatAClassDestroys) {
    Played game(withClass(
        game3d(entity("main", "", kClass) + entity("a", kMourned) + entity("child", kMourned, R"("parentId": "a",)")),
        "update() { if (this.tick++ === 1) this.app.root.findByName('a').destroy(); }"));
    EXPECT_EQ(game.story(4), "2:bye-a 2:bye-child");
}

TEST(OnDestroy, SeesWhereAChildWasInTheWorld) {
    const std::string at3 = R"("transform3d": {"position": [3, 0, 0]},)";
    Played game(
        withClass(game3d(entity("main", "", kClass + at3) +
                         entity("child", hookLogs("onDestroy", "i.entity.position.x"), at3 + R"("parentId": "main",)")),
                  "update() { this.app.root.findByName('child')?.destroy(); }"));
    EXPECT_EQ(game.story(2), "1:6");
}

TEST(OnDestroy, RunsOnceIfAClassDestroysWhatWasDespawned) {
    for (const std::string tick : {"1", "2"}) {
        Played game(withClass(
            game2d(entity("main", commandsAt(0, "[{kind: 'despawn', entityId: 'a'}]"), kClass) + entity("a", kMourned)),
            "update() { if (this.tick++ === " + tick + ") this.app.root.findByName('a').destroy(); }"));
        EXPECT_EQ(game.story(4), "1:bye-a");
        EXPECT_FALSE(game.top("scriptState").contains(R"(\"a\")"));
    }
}

TEST(OnDestroy, RunsForAnEntityThatASystemDestroys) {
    Files files = game3d(entity("a", kMourned, R"("components": {"Doomed": {}},)"), R"("systems": ["doom.drs"],)");
    files["doom.drs"] = R"(
        import { destroy } from "drift/ecs"
        component Doomed { age: f32 = 0 }
        system Reap {
            update {
                for e in query<Doomed>() {
                    e.Doomed.age += 1
                    if e.Doomed.age > 1 { ecs.destroy(world, e) }
                }
            }
        })";
    Played game(files);
    EXPECT_EQ(game.story(4), "2:bye-a");
}

TEST(Crossing, ADespawnRunsTheDestroyOfClasses) {
    Played game(withClass(game2d(entity("a", R"({"kind": "lifetime", "ticks": 1},)" + kMourned, kClass)),
                          "initialize() { this.on('destroy', () => console.log('class')); }"));
    EXPECT_EQ(game.story(4), "1:class 2:bye-a");
}

TEST(Crossing, ASenderWithAVeryLongIdIsNotNamed) {
    for (const std::size_t length : {1024, 1025}) {
        Played game(
            withClass(game2d(entity(std::string(length, 'z'), hookLogs("onEvent", "'' + e.entityId?.length"), kClass)),
                      "initialize() { this.app.fire('e'); }"));
        EXPECT_TRUE(game.story(2).ends_with(length == 1024 ? "1:1024" : "1:undefined"));
    }
}

TEST(Crossing, EventsPassBetweenBehaviorsAndClassesATickLater) {
    Played game(
        withClass(game2d(entity("caller", commandsAt(0, "[{kind: 'emit', event: 'ping', payload: {n: 1}}]") + "," +
                                              hookLogs("onEvent", "e.event + e.payload.n + '-from-' + e.entityId")) +
                             entity("main", R"({"kind": "spawn", "prefabId": "egg", "onEvent": "pong"})",
                                    kClass + R"("audioSource": {"assetId": "ding", "onEvent": "pong"},)") +
                             entity("egg", "", kTemplate),
                         "", R"("assets": {"ding": {}},)"),
                  "initialize() { this.app.on('ping', ({n}) => this.app.fire('pong', {n: n + 1})); }"));
    EXPECT_EQ(game.story(4), "0:trigger(ping,caller) 1:ping1-from-caller 1:trigger(pong,main) "
                             "2:pong2-from-main 2:audio(ding)");
    EXPECT_EQ(game.field("egg#1", "spawnTick"), "3");
}

TEST(Crossing, ACloneRunsItsBehaviorsAfreshAndCanBeDespawnedByItsLabel) {
    const std::string counts = script(R"(({
        onUpdate: i => ({state: i.state + 1, commands: [
            {kind: 'log', message: [i.entity.source, i.state, i.entity.health, i.entity.x].join('/')},
            {kind: 'damage', amount: 1},
            ...(i.state === 1 && i.entity.id !== 'orc' ? [{kind: 'despawn', entityId: i.entity.id}] : [])]}),
        onDestroy: () => ({commands: [{kind: 'log', message: 'bye'}]})
    }))");
    Played game(
        withClass(game2d(entity("main", "", kClass) + entity("orc", R"({"kind": "health", "maximum": 9},)" + counts)),
                  R"(update() {
                              if (this.tick++ !== 0) return;
                              const copy = this.app.root.findByName('orc').clone();
                              copy.setPosition(5, 0, 0);
                              this.app.root.addChild(copy);
                          })"));
    EXPECT_EQ(game.story(4), "0:orc//9/0 1:orc/1/8/0 1:orc//9/5 2:orc/2/7/0 2:orc/1/8/5 3:bye 3:orc/3/6/0");
    EXPECT_EQ(game.world().entityCount(), 2);
}

TEST(Crossing, AClassCanPauseAnEntityAndBringBackOneThatWasDespawned) {
    const std::string counts = script("i => ({state: i.state + 1, commands: [{kind: 'log', message: '' + i.state}]})");
    Played game(withClass(game2d(entity("main", commandsAt(3, "[{kind: 'despawn', entityId: 'a'}]"), kClass) +
                                 entity("a", counts + "," + kMourned)),
                          "update() { this.app.root.findByName('a').enabled = this.tick++ !== 1; }"));
    EXPECT_EQ(game.story(6), "0:null 1:1 3:2 4:bye-a 5:null");
}

const std::string kFaulty = script(R"(i => {
    if (i.tick === 1) throw new Error('oops');
    return {state: i.tick, commands: []};
})");

TEST(BehaviorFailure, UndoesTheTickAndKeepsItsLogLines) {
    Played game(
        game2d(entity("a", logs("'said'") + R"(, {"kind": "patrol"})", R"("body2d": {},)") + entity("b", kFaulty)));
    ASSERT_OK(game.run(1));
    const std::uint64_t before = game.simulation.fingerprint();
    const Status status = game.run(1);
    ASSERT_FALSE(status);
    EXPECT_EQ(status.error().entity, "b");
    EXPECT_EQ(status.error().tick, 1);
    EXPECT_EQ(game.logs(), "said|");
    EXPECT_EQ(game.simulation.fingerprint(), before);
}

TEST(BehaviorFailure, KeepingGoingSkipsOnlyTheRestOfThatTicksBehaviors) {
    const std::string badCommand = commandsAt(1, "[{kind: 'emit', event: 'lost'}, {kind: 'despawn'}]");
    for (const std::string& fault : {kFaulty, badCommand}) {
        Played game(withClass(game2d(entity("a", commandsAt(1, "[{kind: 'emit', event: 'kept'}]"), kClass) +
                                     entity("b", fault) + entity("c", logs("'c'"))),
                              "update() { console.log('class'); }"),
                    {.keepGoing = true, .verifyRewind = true});
        EXPECT_EQ(game.story(2), "0:c 0:class 1:class 1:trigger(kept,a)");
        EXPECT_EQ(game.simulation.outbox().reports().size(), 1);
        EXPECT_EQ(game.story(1), "2:c 2:class");
    }
}

TEST(BehaviorHistory, AnyTickOfABusyGameCanBeReturnedTo) {
    Played game(game2d(entity("gun", script(R"(i => ({state: i.state + 1, commands: [
                           {kind: 'spawn', prefabId: 'shot', velocityX: 9 * i.random()},
                           ...(i.state === 70 ? [{kind: 'sceneTransition', sceneId: 'main'}] : [])]}))"),
                              R"("transform2d": {"x": 1}, "body2d": {}, "collider2d": {"width": 0.1},)") +
                       entity("shot",
                              R"({"kind": "lifetime", "ticks": 9}, {"kind": "collectible"}, )" +
                                  script("({onDestroy: i => ({commands: [{kind: 'emit', event: 'gone'}]})})"),
                              kTemplate + R"("body2d": {}, "collider2d": {"sensor": true, "width": 0.1},)")),
                {});
    std::vector<std::uint64_t> fingerprints;
    for (int tick = 0; tick < 160; tick++) {
        fingerprints.push_back(game.simulation.fingerprint());
        ASSERT_OK(game.run(1));
    }
    EXPECT_GT(game.simulation.behaviors()->score(), 10);
    for (const std::uint64_t tick : {159, 3, 72, 71, 140, 0, 100}) {
        ASSERT_OK(game.simulation.seek(tick));
        EXPECT_EQ(game.simulation.fingerprint(), fingerprints[tick]) << tick;
    }
}

} // namespace
} // namespace rondo::sim
