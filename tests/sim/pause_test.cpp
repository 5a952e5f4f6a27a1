// Pausing and restarting, from every kind of rule.
#include "saved_fixture.hpp"
#include "scene_helpers.hpp"

#include <rondo/core/text.hpp>

namespace rondo::sim {
namespace {

/// Something of each kind that goes by time, and a menu of each kind that answers to actions of its own.
const Files kGame{{"game.json", gameWith(R"(
        {"id": "floor", "transform3d": {"position": [0, -1.2, 0]}, "collider3d": {"kind": "box"}},
        {"id": "crate", "body3d": {}, "collider3d": {"kind": "box"}, "components": {"Clock": {}},
         "scripts": [{"file": "a.mjs", "name": "walker"}],
         "behaviors": [{"kind": "script", "file": "hooks.js"}, {"kind": "script", "file": "plain.js"}]},
        {"id": "spark", "behaviors": [{"kind": "lifetime", "ticks": 25}]},
        {"id": "menu", "scripts": [{"file": "a.mjs", "name": "menu"}],
         "behaviors": [{"kind": "script", "file": "menu.js", "runsWhilePaused": true}]})",
                                         R"("systems": ["c.drs"],)")},
                  {"a.mjs", R"(import { Script, app } from 'rondo';
        export class Walker extends Script {
            initialize() { setInterval(() => console.log('interval', Math.round(performance.now())), 110); }
            update(dt) { console.log('class', dt > 0, Math.random(), this.entity.getPosition().y); }
        }
        export class Menu extends Script {
            static runsWhilePaused = true;
            update() {
                const [player] = app.players;
                if (player.wasPressed('class')) app.paused = !app.paused;
                if (player.wasPressed('scale')) app.timeScale = 1 - app.timeScale;
                if (player.wasPressed('hit')) { app.paused = true; this.waitTicks(3).then(() => { app.paused = false; }); }
                if (player.wasPressed('classRestart')) app.restart();
            }
        })"},
                  {"hooks.js", R"(({
        onStart() { every(7, 'ring'); },
        ring: (input) => ({commands: [{kind: 'log', message: `ring ${input.tick}`}, {kind: 'emit', event: 'rang'}]}),
    }))"},
                  {"plain.js", R"(input => ({state: null, commands: [{kind: 'log', message:
        `plain ${input.tick} ${input.events.map(e => e.event ?? e.phase)} ${world.get('spark') !== undefined}`}]}))"},
                  {"menu.js", R"(input => ({state: null, commands: input.justPressed.flatMap(name => ({
        behavior: {kind: 'pause', paused: !input.paused}, behaviorRestart: {kind: 'restart'}, quit: {kind: 'quit'}}[name] ?? []))}))"},
                  {"c.drs", R"(import { pressed } from "drift/input"
        import { setPaused, paused, restartScene } from "drift/game"
        component Clock { ticks: u32 = 0, slow: u32 = 0, menu: u32 = 0, waits: u32 = 0 }
        task wait(world: World) { while true { await fixedTime(50ms)
            for c in query<Clock>() { c.Clock.waits += 1 } } }
        system Count { update { for e in query<Clock>() { e.Clock.ticks = tick
            if tick == 0 { spawn wait(world) } } } }
        system Slow { update at 20Hz { for e in query<Clock>() { e.Clock.slow += 1 } } }
        system Menu { uses actions: Actions
            update always {
                for e in query<Clock>() { e.Clock.menu += 1 }
                if input.pressed(actions, "system") { game.setPaused(!game.paused()) }
                if input.pressed(actions, "systemRestart") { game.restartScene() }
            } })"}};

/// Runs a tick, and tells all that ordinary rules did in it.
std::string step(Running& game, const char* action = nullptr) {
    const Status status = game.simulation.step(action ? InputFrame{.justPressed = {action}} : InputFrame{});
    if (!status) return formatError(status.error());
    return game.logs() + format("{} {} {}", game.number("crate", "Clock", "ticks"),
                                game.number("crate", "Clock", "slow"), game.number("crate", "Clock", "waits"));
}

TEST(Pause, ChangesNothingThatFollowsWhoeverAsksAndWhenever) {
    Running straight(kGame), halting(kGame, {.verifyRewind = true});
    ASSERT_OK(straight.status);
    Random random(5);
    for (int tick = 0; tick < 40; tick++) {
        const char* asker = std::array{"class", "behavior", "system"}[tick % 3];
        const std::string expected = step(straight);
        ASSERT_EQ(step(halting, asker), expected) << tick;
        const std::string counts = expected.substr(expected.rfind('|') + 1);
        for (std::uint32_t more = random.below(4); more > 0; more--) ASSERT_EQ(step(halting), counts);
        ASSERT_EQ(step(halting, asker), counts);
        ASSERT_EQ(halting.simulation.eventCount(), 0U);
    }
    EXPECT_EQ(halting.world().gameTick(), 40U);
    EXPECT_EQ(halting.number("crate", "Clock", "menu"), halting.simulation.tick());
    EXPECT_GT(halting.number("crate", "Clock", "waits"), 10);
    EXPECT_FALSE(halting.world().active(halting.world().findById("spark")));
}

TEST(Pause, AScriptThatOptsInHasItsWaits) {
    Running game(kGame);
    step(game, "hit");
    ASSERT_OK(game.run(10));
    EXPECT_EQ(game.world().gameTick(), 8U);
}

TEST(Pause, ATimeScaleOfZeroStillUpdatesEveryClass) {
    Running game(kGame);
    step(game, "scale");
    EXPECT_TRUE(step(game, "scale").starts_with("class false"));
    EXPECT_TRUE(step(game).contains("class true"));
    EXPECT_EQ(game.world().gameTick(), 2U);
}

TEST(Pause, GoesThroughASavedGameWithWhatWasMissed) {
    Running game(kGame);
    ASSERT_OK(game.run(7));
    ASSERT_TRUE(step(game, "class").contains("ring 7"));
    ASSERT_OK(game.run(5));
    Resumed resumed(kGame, game);
    ASSERT_OK(resumed.status);
    const auto withoutSolver = [](const Running& running) {
        Json state = describeState(running.simulation);
        std::erase_if(state.members, [](const JsonMember& member) { return member.key == "physics"; });
        return state;
    };
    EXPECT_EQ(differenceOf(withoutSolver(game), withoutSolver(resumed)), "");
    EXPECT_EQ(step(resumed, "class"), step(game, "class"));
    EXPECT_TRUE(step(resumed).contains("plain 8 rang"));
    step(game);
    for (int tick = 0; tick < 10; tick++) EXPECT_EQ(step(resumed), step(game));
}

TEST(Restart, EveryKindCanAndItEndsAPause) {
    for (const char* action : {"classRestart", "behaviorRestart", "systemRestart"}) {
        Running game(kGame, {.verifyRewind = true});
        ASSERT_OK(game.run(30));
        step(game, "class");
        step(game, action);
        EXPECT_EQ(game.world().worldPosition(game.world().findById("crate")).y, 0) << action;
        ASSERT_OK(game.run(25));
        EXPECT_TRUE(game.world().active(game.world().findById("spark")));
        ASSERT_OK(game.run(1));
        EXPECT_FALSE(game.world().active(game.world().findById("spark")));
    }
}

TEST(Restart, OfTheGameGoesToTheEntrySceneAndClearsTheWin) {
    Running game({{"game.json", R"({"dimension": "2d", "scenes": [{"id": "title"}, {"id": "level", "entities": [
        {"id": "hero", "body2d": {"type": "kinematic"}, "collider2d": {"width": 1, "height": 1},
         "behaviors": [{"kind": "winWhenCollected"}, )" +
                                    onTick(3, "[{kind: 'restart'}]") + R"(]},
        {"id": "coin", "collider2d": {"width": 1, "height": 1, "sensor": true}, "behaviors": [{"kind": "collectible"}]}]}]})"}},
                 {.scene = 1});
    ASSERT_OK(game.run(3));
    ASSERT_TRUE(game.simulation.won());
    ASSERT_OK(game.run(1));
    EXPECT_EQ(std::tuple(game.simulation.sceneId(), game.simulation.score(), game.simulation.won()),
              std::tuple("title", 0, false));
}

TEST(Restart, GivesALoneModuleItsEntityAgain) {
    Running game(
        {{"main.mjs",
          classWith("ticks = 0; update() { console.log(this.ticks); if (++this.ticks === 2) app.restart(); }")}},
        {.verifyRewind = true});
    EXPECT_EQ(logsOver(game, 5), "0|1|0|1|0|");
    EXPECT_EQ(game.world().entityCount(), 1U);
}

TEST(Quit, IsACue) {
    Running game(kGame);
    step(game, "quit");
    ASSERT_EQ(game.simulation.outbox().cues().size(), 1U);
    EXPECT_EQ(game.simulation.outbox().cues()[0].kind, "quit");
}

} // namespace
} // namespace rondo::sim
