// Editing systems and components while a game runs. Tasks and machines are in reload_tasks_test.cpp.
#include "edited.hpp"
#include "everywhere.hpp"

#include <rondo/drift/native_system.hpp>

namespace rondo::drift {
namespace {

constexpr std::string_view kBalls = R"(enum Mood { Calm, Wild }
component Ball { y: f32 = 3, speed: f32 = 1, mood: Mood }
component Spare { n: u8 }
data Tank { litres: f32 = 40 }
system Fall { update { for b in query<Ball>() { b.Ball.y -= b.Ball.speed  b.Ball.mood = Mood.Wild } } }
)";

TEST(Reload, SystemsChangeAndEntitiesKeepTheirValues) {
    Edited game(kBalls);
    game.create({"Ball"});
    game.run(2);
    ASSERT_EQ(
        game.edit({{"y: f32 = 3, speed: f32 = 1", R"(name: String = "bob", @id("y") height: f32, lift: f32 = 10)"},
                   {"y -= b.Ball.speed", "height += b.Ball.lift"},
                   {"Calm, Wild", "Wild, Sad"}}),
        "ok");
    EXPECT_TRUE(game.shows(R"("Ball":{"name":"bob","height":1,"lift":10,"mood":"Wild"})"));
    game.run();
    EXPECT_EQ(game.all("Ball.height"), Numbers{11});
}

TEST(Reload, RefusalsNameTheirPlaceAndLeaveTheOldCodeRunning) {
    Edited game(kBalls);
    game.create({"Ball", "Spare"});
    game.run();
    EXPECT_EQ(game.edit({{"-= b", "-= c"}}), "DS0205 at 5");
    EXPECT_EQ(game.edit({{"n: u8", "n: u16"}}), "DS0930 at 3");
    EXPECT_EQ(game.edit({{"n: u8", "n: u8?"}}), "DS0930 at 3");
    EXPECT_EQ(game.edit({{"litres: f32", "litres: f64"}}), "DS0930 at 4");
    EXPECT_EQ(game.edit({{"Spare", "Extra"}}), "DS0931 at 0");
    EXPECT_EQ(game.edit({{"Tank", "Barrel"}}), "DS0931 at 0");
    EXPECT_EQ(game.edit({{"Wild", "Mad"}}), "DS0932 at 2");
    EXPECT_EQ(game.edit({{kBalls, ""}}), "DS0931 at 0");
    game.run();
    EXPECT_EQ(game.all("Ball.y"), Numbers{1});
    EXPECT_EQ(game.edit({{"n: u8", R"(@id("wide") n: u16 = 300)"}}), "ok");
    EXPECT_EQ(game.all("Spare.n"), Numbers{300});
}

TEST(Reload, ComponentsComeAndGoAndKeepTheirIds) {
    Edited game(kBalls);
    const auto ball = game.world.findComponent("Ball"), spare = game.world.findComponent("Spare");
    game.world.destroy(game.create({"Ball", "Spare"}));
    ASSERT_EQ(game.edit({{"component Spare { n: u8 }", "component Transform { w: f32 }"}}), "ok");
    EXPECT_FALSE(game.world.findComponent("Spare"));
    EXPECT_NE(game.world.findComponent("Transform"), ComponentId::Transform);
    ASSERT_EQ(game.edit({{"component Transform { w: f32 }", "component Spare { n: f64 = 2 }"}}), "ok");
    EXPECT_EQ(game.world.findComponent("Transform"), ComponentId::Transform);
    EXPECT_EQ(game.world.findComponent("Ball"), ball);
    EXPECT_EQ(game.world.findComponent("Spare"), spare);
    EXPECT_EQ(game.get(game.create({"Ball", "Spare"}), "Spare.n"), 2);
}

TEST(Reload, AnImportedFileIsReplacedToo) {
    const auto files = [](std::string_view step) {
        return std::vector<ProgramFile>{{"a.drs", R"(import { STEP } from "./b"
            component Count { n: f32 }
            system Up { update { for e in query<Count>() { e.Count.n += STEP } } })"},
                                        {"b.drs", format("let STEP = {}", step), false}};
    };
    Game game(files("1"));
    game.create({"Count"});
    game.run();
    ASSERT_TRUE(game.reload(files("10")));
    game.run();
    EXPECT_EQ(game.all("Count.n"), Numbers{11});
}

TEST(Reload, CppSystemsFollowTheirFieldsAndProtectThem) {
    const NativeSystem doubler{.name = "Double", .writes = {"Ball.speed"}, .update = [](SystemContext& system) {
                                   return system.each({{"Ball.speed"}}, [](float& speed) { speed *= 2; });
                               }};
    Edited game(kBalls, {.nativeSystems = {&doubler, 1}});
    game.create({"Ball"});
    game.run();
    ASSERT_EQ(game.edit({{"y: f32 = 3,", "tag: u8, wide: f64, y: f32 = 3,"}}), "ok");
    EXPECT_EQ(game.edit({{"speed", "pace"}}), "drift.unknown-field at 0");
    game.run();
    EXPECT_EQ(game.all("Ball.speed"), Numbers{4});
    EXPECT_EQ(game.all("Ball.y"), Numbers{0});
}

TEST(Reload, ListenersOutlastTheirEvent) {
    Edited game("event Ping {}\nsystem Send { update { emit Ping {} } }");
    int heard = 0;
    ASSERT_OK(game.systems->listen("Ping", [&](const Json&) { heard++; }));
    for (const auto& edit : {std::pair("Ping", "Pong"), {"Pong", "Ping"}}) {
        game.run();
        ASSERT_EQ(game.edit({edit}), "ok");
    }
    game.run();
    EXPECT_EQ(heard, 2);
}

TEST(Reload, PrefabsKeepTheirTemplates) {
    Edited game(R"(component Ball {}
                   prefab Marble from "look" { Ball {} })");
    game.world.setId(game.create({}), "look");
    game.systems->bindTemplates(game.diagnostics);
    EXPECT_EQ(game.edit({{"prefab Marble", R"(prefab Lost from "nothing" { Ball {} } prefab Bead)"}}),
              "ok drift.missing-template");
    EXPECT_OK(game.systems->instantiate("Bead"));
}

TEST(Reload, ARepeatedEditFitsAWorldWhoseTextsDiffer) {
    Game game(R"(component Sign { text: String })");
    const Entity sign = game.create({"Sign"});
    const Snapshot world(game.world), systems(*game.systems);
    for (const std::string_view other : {"", "", "takes the next id"}) {
        world.restoreInto(game.world);
        systems.restoreInto(*game.systems);
        game.world.setName(sign, other);
        ASSERT_TRUE(game.reload({{"a.drs", R"(component Sign { text: String }
            system Write { update { for s in query<Sign>() { s.Sign.text = "new" } } })"}},
                                1));
        game.run();
        EXPECT_TRUE(toJson(game.world).contains(R"({"text":"new"})"));
    }
}

TEST(Reload, GivesOneResultOnEveryBackEndAndAfterARewind) {
    const std::string first = replaced(kBalls, {{"system", R"(
        task tip(world: World, tank: mut Tank) {
            while true {
                await fixedTime(20ms)
                tank.litres += 1
                for s in query<Spare>() { s.Spare.n = u8.wrap(tank.litres) }
            }
        }
        system Start { update at 20Hz { spawn tip(world, Tank { litres: 1 }) } }
        system)"}});
    const std::string second =
        replaced(first, {{"y: f32 = 3", R"(label: String = "x", y: f32 = 3)"}, {"n: u8", "m: f64 = 2, n: u8"}});
    const std::string third = replaced(
        second, {{"litres: f32", "cap: u8 = 9, litres: f32"}, {"litres: 1", "cap: 1, litres: 1"}, {"-=", "*="}});
    const std::string fourth = replaced(third, {{"tip", "pour"}, {"+= 1", "+= 5"}});
    const auto prepare = [](Game& game) {
        for (int i = 0; i < 700; i++) game.set(game.create({"Ball", i % 3 ? "Ball" : "Spare"}), "Ball.speed", i);
    };
    EXPECT_TRUE(playEverywhere(
        {.files = {{"a.drs", first}},
         .ticks = 14,
         .prepare = prepare,
         .edits = {
             {3, {{"a.drs", second}}}, {8, {{"a.drs", third}}}, {10, {{"a.drs", fourth}}}, {12, {{"a.drs", first}}}}}));
}

} // namespace
} // namespace rondo::drift
