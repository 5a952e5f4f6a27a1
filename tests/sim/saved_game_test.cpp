// Saved games: the world, bodies, behaviors and systems, in the same game and in an edited one.
#include "saved_fixture.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/entity_bodies.hpp>
#include <rondo/sim/inputs.hpp>

namespace rondo::sim {
namespace {

Vec3 placeOf(const Running& game, std::string_view id) {
    return game.world().worldPosition(game.world().findById(id));
}

TEST(SavedGames, EveryExampleSavesAgainAsItWasSaved) {
    for (const char* example : {"bounce", "cavern", "isles", "physics", "playground", "standalone"}) {
        const Files files = filesOf(format("examples/{}", example));
        Running game(files, {.seed = 5});
        ASSERT_OK(game.run(70)) << example;
        const std::uint64_t before = game.simulation.fingerprint();
        const SavedGame saved = saveOf(game);
        EXPECT_EQ(game.simulation.fingerprint(), before) << example;

        Resumed resumed(files, saved, {.verifyRewind = true});
        ASSERT_OK(resumed.status) << example;
        EXPECT_EQ(differenceOf(*parseJson(saved.body()), *parseJson(saveOf(resumed).body())), "") << example;
        EXPECT_OK(resumed.run(3)) << example;
    }
}

TEST(SavedGames, A2dGameGoesOnExactlyFromAnywhereOnItsWayToAWin) {
    const Files files = filesOf("examples/cavern");
    Running straight(files);
    const Inputs inputs = Inputs::read(*straight.game.files().find("win.inputs.json"), straight.diagnostics);
    std::optional<Resumed> resumed;
    for (std::uint64_t tick = 0; tick < inputs.length(); tick++) {
        if (tick % 97 == 0) {
            const SavedGame saved = saveOf(resumed ? *resumed : straight);
            ASSERT_OK(resumed.emplace(files, saved).status);
        }
        ASSERT_OK(straight.simulation.step(inputs.at(tick)));
        ASSERT_OK(resumed->simulation.step(inputs.at(tick)));
        if (tick % 97 >= 2) continue;
        ASSERT_EQ(differenceOf(straight, *resumed), "") << "at tick " << tick;
    }
    EXPECT_TRUE(resumed->simulation.won());
    EXPECT_EQ(resumed->simulation.score(), straight.simulation.score());
}

const Files kSwarm{{"game.json", gameWith(R"({"id": "hive", "components": {"Hive": {}, "SwarmMachine": {}}})",
                                          R"("systems": ["swarm.drs"],)")},
                   {"swarm.drs", R"(import { attach, create, destroy } from "drift/ecs"
enum Job { Rest, Fly }
data Route { stops: List<u32>, next: Route? }
component Bee { age: u32 = 0, job: Job, friend: Entity?, big: u64 = 0, note: String = "new" }
component Hive { last: Entity?, sum: u32 = 0, rounds: u32 = 0 }
event Hatched {}
task tour(world: World, hive: Entity) {
    let route = Route { stops: [1, 20, 300], next: none }
    let alias = route
    for stop in route.stops { await fixedTime(100ms)  hive.Hive.sum += stop + len(alias.stops) }
}
state Busy { enter { await tour(world, self)  become Idle } }
state Idle { enter { self.Hive.rounds += 1 }  on Hatched { become Busy } }
system Breed { update {
    for e in query<Bee>() { e.Bee.age += 1  if e.Bee.age == 7 { ecs.destroy(world, e) } }
    for hive in query<Hive>() {
        if tick % 2 == 0 {
            let bee = ecs.create(world)
            ecs.attach(world, bee, "Bee")
            bee.Bee.friend = hive.Hive.last
            bee.Bee.job = Job.Fly
            bee.Bee.big = 18446744073709551615
            hive.Hive.last = some(bee)
            emit Hatched {}
        }
    }
} })"}};

TEST(SavedGames, SpritesEffectsCamerasAndTheHudGoOnExactlyThroughAPause) {
    const Files files{{"game.json", R"({"dimension": "2d", "players": 2,
        "effects": {"pop": {"emitters": [{"id": "e"}]}},
        "ui": {"nodes": [{"kind": "bar", "id": "fuel"}]},
        "scenes": [{"id": "main", "lighting": {}, "backgrounds": [{"assetId": "sky.png"}], "entities": [
            {"id": "map", "tilemap": {"tint": "#808080", "legend": {"#": {}}, "rows": ["####"]}},
            {"id": "hero", "player": 1, "sprite": {}, "light2d": {}, "particles": {"emitters": [{"id": "dust"}]},
             "animator": {"initialClip": "stand", "clips": {"stand": {"frames": [0]}, "run": {"frames": [1, 2]}}},
             "scripts": [{"file": "hero.mjs"}]},
            {"id": "spark", "templateOnly": true, "sprite": {}, "animator": {"frames": [0, 1]}},
            {"id": "eye", "camera2d": {"targetId": "hero", "smoothing": 0.2}}]}]})"},
                      {"hero.mjs", R"(export class Hero extends pc.Script {
            static runsWhilePaused = true;
            ticks = 0;
            update() {
                const { app, entity } = this, tick = ++this.ticks;
                entity.translate(0.1, 0, 0);
                app.hud.widget('fuel').value = tick / 100;
                if (tick === 3) entity.sprite.play('run');
                if (tick === 5) app.instantiate('spark');
                if (tick === 6) app.hud.label('name', 'Hero', { entity, seconds: 1 });
                if (tick % 7 === 0) app.hud.popup(tick, { entity });
                if (tick % 9 === 0) app.burst('pop', entity.getPosition());
                app.paused = tick > 12 && tick < 20;
            }
        })"}};
    Running whole(files), stopped(files);
    ASSERT_OK(whole.run(40));
    for (int tick = 4; tick < 30; tick += 4) {
        ASSERT_OK(stopped.run(4));
        Resumed resumed(files, stopped);
        ASSERT_EQ(differenceOf(stopped, resumed), "") << tick;
        ASSERT_OK(resumed.run(40 - tick));
        ASSERT_EQ(differenceOf(whole, resumed), "") << tick;
    }
}

TEST(SavedGames, SystemsGoOnExactlyWithTheirHandlesEventsTasksAndMachines) {
    Running straight(kSwarm);
    for (int round = 0; round < 8; round++) {
        ASSERT_OK(straight.run(4));
        Resumed resumed(kSwarm, straight);
        ASSERT_OK(resumed.status);
        EXPECT_EQ(resumed.warnings(), "");
        EXPECT_EQ(resumed.simulation.tick(), 0U);
        EXPECT_EQ(resumed.world().tick(), straight.world().tick());
        ASSERT_OK(straight.run(3));
        ASSERT_OK(resumed.run(3));
        EXPECT_EQ(differenceOf(straight, resumed), "");
        EXPECT_EQ(resumed.simulation.fingerprint(), straight.simulation.fingerprint());
    }
    EXPECT_GT(straight.number("hive", "Hive", "rounds"), 1);
}

TEST(SavedGames, ATaskThatHasChangedTooMuchIsCancelledAndItsMachineEntersItsStateAgain) {
    Running game(kSwarm);
    ASSERT_OK(game.run(8));
    Resumed kept(edited(kSwarm, "swarm.drs", "+= stop", "+= 1000 + stop"), game);
    EXPECT_EQ(kept.warnings(), "");
    ASSERT_OK(kept.run(6));
    EXPECT_EQ(kept.number("hive", "Hive", "sum"), 4 + 1023);

    Resumed cancelled(edited(kSwarm, "swarm.drs", "let alias", "await fixedTime(0)  let alias"), game);
    EXPECT_EQ(cancelled.warnings(), "save.task-changed ");
    ASSERT_OK(cancelled.run(9));
    EXPECT_EQ(cancelled.number("hive", "Hive", "sum"), 4 + 4);
}

Files gameOfComponent(const std::string& declarations, const std::string& values = "") {
    return {
        {"game.json", gameWith(format(R"({{"id": "e", "components": {{{}}}}})", values), R"("systems": ["a.drs"],)")},
        {"a.drs", declarations}};
}

TEST(SavedGames, ComponentsMigrateAsTheyDoOnAReload) {
    const Running game(gameOfComponent("enum K { A, B }  component C { x: f32 = 1, gone: u8 = 2, k: K }",
                                       R"("C": {"x": 5, "k": "B"})"));
    const Resumed resumed(gameOfComponent(R"(enum K { New, B, A }
                                             component C { added: i32 = 7, k: K, @id("x") y: f32 = 9 })"),
                          game);
    ASSERT_OK(resumed.status);
    EXPECT_EQ(resumed.number("e", "C", "added"), 7);
    EXPECT_EQ(resumed.number("e", "C", "y"), 5);
    EXPECT_EQ(resumed.number("e", "C", "k"), 1);

    const Resumed retyped(gameOfComponent("component C { x: i32 = 1 }"), game);
    EXPECT_EQ(test::outcome(retyped.status), "save.type-changed");
    EXPECT_TRUE(retyped.status.error().message.contains("C.x"));
    EXPECT_EQ(test::outcome(Resumed(gameOfComponent("enum K { A }  component C { k: K }"), game).status),
              "save.variant-gone");
    EXPECT_EQ(Resumed(gameOfComponent("component D {}"), game).warnings(), "save.component-gone ");
}

const Files kYard = filesOf("tests/sim/saved/game");

TEST(SavedGames, WhatPlayHasNotChangedComesFromTheSceneAsItIsNow) {
    Running game(kYard);
    ASSERT_OK(game.run(40));
    Files files = edited(kYard, "game.json", "[0, -1, 0]", "[3, -1, 0]");
    files = edited(files, "game.json", "[5, 2, 0]", "[5, 9, 0]");
    files = edited(files, "game.json", R"("wood")", R"("iron")");
    files = edited(files, "game.json", R"({ "id": "crate")", R"({ "id": "barrel")");
    files = edited(files, "game.json", R"("parentId": "crate")", R"("parentId": "floor")");
    files = edited(files, "game.json", R"("pace": 15)", R"("pace": 1)");
    Resumed resumed(files, game);
    ASSERT_OK(resumed.status);
    const World& world = resumed.world();

    EXPECT_EQ(placeOf(resumed, "floor"), (Vec3{3, -1, 0}));
    EXPECT_EQ(placeOf(resumed, "gate").y, placeOf(game, "gate").y);
    EXPECT_FALSE(world.findById("crate"));
    EXPECT_TRUE(world.hasTag(world.findById("barrel"), "iron"));
    EXPECT_TRUE(resumed.simulation.bodies().collider(world.findById("barrel")));
    EXPECT_EQ(world.parent(world.findById("guard")), world.findById("floor"));
    EXPECT_EQ(resumed.number("guard", "Guard", "steps"), 40);
    ASSERT_OK(resumed.run(2));
    EXPECT_TRUE(world.findById("spark#4/spark"));
}

TEST(SavedGames, AnEntityThatWasDestroyedStaysSoAndAnotherGameOrAMissingSceneIsRefused) {
    const Files files{{"game.json", gameWith(R"({"id": "a", "components": {"Doomed": {}}}, {"id": "b"})",
                                             R"("systems": ["a.drs"],)")},
                      {"a.drs", R"(import { destroy } from "drift/ecs"
                                   component Doomed {}
                                   system S { update { for e in query<Doomed>() { ecs.destroy(world, e) } } })"}};
    Running game(files);
    ASSERT_OK(game.run(1));
    const Resumed resumed(files, game);
    EXPECT_FALSE(resumed.world().findById("a"));
    EXPECT_TRUE(resumed.world().findById("b"));

    EXPECT_EQ(test::outcome(Resumed(kYard, game).status), "save.wrong-game");
    EXPECT_EQ(test::outcome(Resumed(edited(files, "game.json", "main", "other"), game).status), "save.scene-gone");
}

TEST(SavedGames, BodiesKeepTheirMotionContactsAndTheLimitsOfTheirJoints) {
    Running straight(kYard);
    ASSERT_OK(straight.run(15));
    Resumed resumed(kYard, straight);
    const Entity gate = straight.world().findById("gate");
    EXPECT_NE(straight.simulation.bodies().angularVelocity(gate), Vec3{});
    EXPECT_EQ(resumed.simulation.bodies().angularVelocity(gate), straight.simulation.bodies().angularVelocity(gate));

    ASSERT_OK(resumed.run(1));
    ASSERT_EQ(resumed.simulation.bodies().contacts().size(), 1U);
    EXPECT_EQ(resumed.simulation.bodies().contacts()[0].phase, physics::ContactPhase::Stay);
    ASSERT_OK(resumed.run(59));
    ASSERT_OK(straight.run(60));
    EXPECT_LT(length(placeOf(resumed, "gate") - placeOf(straight, "gate")), 0.02);
}

TEST(SavedGames, ACharacterFinishesItsJump) {
    const Files files{{"game.json", gameWith(R"(
        {"id": "floor", "transform3d": {"position": [0, -1, 0]}, "collider3d": {"halfExtents": [50, 1, 50]}},
        {"id": "hero", "transform3d": {"position": [0, 1.02, 0]}, "body3d": {"type": "kinematic"},
         "collider3d": {"kind": "capsule"}, "character3d": {}})")}};
    Running straight(files);
    ASSERT_OK(straight.run(10));
    ASSERT_OK(straight.simulation.step({.justPressed = {"jump"}, .axes = {{"moveX", 1}}}));
    ASSERT_OK(straight.run(5));
    Resumed resumed(files, straight);
    for (const int ticks : {20, 100}) {
        ASSERT_OK(straight.run(ticks));
        ASSERT_OK(resumed.run(ticks));
        EXPECT_EQ(placeOf(resumed, "hero"), placeOf(straight, "hero"));
        EXPECT_EQ(placeOf(resumed, "hero").y > 1.5, ticks == 20);
    }
}

TEST(SavedGames, ABehaviorsOnDestroyIsStillOwed) {
    const Files files{{"game.json", gameWith(R"(
        {"id": "maker", "behaviors": [{"kind": "script", "file": "maker.js"}]},
        {"id": "shot", "templateOnly": true, "props": {"a": 1},
         "behaviors": [{"kind": "lifetime", "ticks": 3}, {"kind": "script", "file": "shot.js"}]})")},
                      {"maker.js", "({onStart: () => ({commands: [{kind: 'spawn', prefabId: 'shot'}]})})"},
                      {"shot.js", R"(({onUpdate: ({state}) => ({state: state + 1}), onDestroy: ({state, entity}) =>
                          ({commands: [{kind: 'log', message: `${entity.id} ${entity.props.a} ${state > 1}`}]})}))"}};
    Running straight(files);
    std::string logs;
    for (int tick = 0; tick < 8; tick++) {
        Resumed resumed(files, straight);
        ASSERT_OK(resumed.run(1));
        ASSERT_OK(straight.run(1));
        EXPECT_EQ(differenceOf(straight, resumed), "");
        logs += resumed.logs();
    }
    EXPECT_EQ(logs, "shot#1 1 true|");
}

} // namespace
} // namespace rondo::sim
