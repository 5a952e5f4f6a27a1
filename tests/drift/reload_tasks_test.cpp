// What a reload does to waiting tasks, to the values that they hold, and to state machines.
#include "cases.hpp"
#include "edited.hpp"

namespace rondo::drift {
namespace {

constexpr std::string_view kCounter = R"(component Out { total: f32, spare: f32 }
fn bonus() -> f32 { return 100 }
task count(e: Entity, world: World) {
    var sum = 1
    sum += 1
    await fixedTime(50ms)
    e.Out.total = sum + bonus()
}
system Start { update { if tick == 0 { for e in query<Out>() { spawn count(e, world) } } } }
)";

struct Counter : Edited {
    explicit Counter(std::string_view text = kCounter) : Edited(text) {
        create({"Out"});
        run();
    }
};

TEST(ReloadedTasks, KeepTheirLocalsAndDeadline) {
    Counter game;
    ASSERT_EQ(game.edit({{"50ms", "9s"}, {"var sum", "var more = 20\nvar sum"}, {"sum + bonus()", "sum + more"}}),
              "ok");
    game.run(2);
    EXPECT_EQ(game.all("Out.total"), Numbers{0});
    game.run();
    EXPECT_EQ(game.all("Out.total"), Numbers{22});
}

TEST(ReloadedTasks, StartNewLocalsBlankIfTheyAreComputed) {
    Counter game;
    ASSERT_EQ(game.edit({{"var sum", "var xs = [bonus()]\nvar sum"}, {"sum + bonus()", "f32.nearest(len(xs)) + 5"}}),
              "ok DS0936");
    game.run(3);
    EXPECT_EQ(game.all("Out.total"), Numbers{5});
}

TEST(ReloadedTasks, RefuseOtherAwaitsAndTypesOnlyWhileTheyWait) {
    Counter game;
    const Replacements twice{{"await fixedTime(50ms)", "await fixedTime(1)\nawait fixedTime(1)"}};
    EXPECT_EQ(game.edit(twice), "DS0933 at 7");
    EXPECT_EQ(game.edit({{"await fixedTime(50ms)", ""}}), "DS0933 at 0");
    EXPECT_EQ(game.edit({{"await fixedTime(50ms)", "while true { await fixedTime(1) }"}}), "DS0933 at 6");
    EXPECT_EQ(game.edit({{"var sum", "var sum: f64"}, {"sum + ", ""}}), "DS0934 at 6");
    game.run(3);
    EXPECT_EQ(game.all("Out.total"), Numbers{102});
    EXPECT_EQ(game.edit(twice), "ok");
}

TEST(ReloadedTasks, RefuseALoopOverAnotherKindOfList) {
    Counter game(replaced(kCounter, {{"await fixedTime(50ms)", "for x in [sum, 2] { await fixedTime(50ms) }"}}));
    EXPECT_EQ(game.edit({{"x in [sum, 2]", "y in [[sum]]"}}), "DS0933 at 6");
    EXPECT_EQ(game.edit({{"[sum, 2]", "[sum]"}}), "ok");
    game.run(5);
    EXPECT_EQ(game.all("Out.total"), Numbers{0});
    game.run();
    EXPECT_EQ(game.all("Out.total"), Numbers{102});
}

TEST(ReloadedTasks, FinishOnTheOldCodeOnceTheirNameHasGone) {
    Counter game;
    EXPECT_EQ(game.edit({{"count", "other"}, {"total", "sum"}}), "DS0935 at 0");
    ASSERT_EQ(game.edit({{"count", "other"}, {"100", "200"}, {"total: f32,", "wide: f64, total: f32,"}}), "ok DS0938");
    game.run();
    ASSERT_EQ(game.edit({{"other", "count"}, {"bonus", "extra"}, {"wide: f64,", ""}}), "ok");
    game.run(2);
    EXPECT_EQ(game.all("Out.total"), Numbers{102});
    EXPECT_EQ(game.edit({{"total", "sum"}}), "ok");
}

TEST(ReloadedTasks, OldCodeKeepsItsImportsAndSharesTheNewEvents) {
    const std::string main = R"(import { Tank, fill } from "./b"
        component Out { total: f32 }
        event Done { tank: Tank }
        on Done as done { var tank = done.tank  tank.litres *= 2 }
        task old(world: World) {
            let tank = Tank { litres: 1 }
            await fixedTime(10ms)
            emit Done { tank: fill(tank) }
            for e in query<Out>() { e.Out.total = tank.litres }
        }
        system Start { update { if tick == 0 { spawn old(world) } } })";
    const std::string library = "data Tank { litres: f32 }\nfn fill(t: mut Tank) -> Tank { t.litres += 10  return t }";
    Game game({{"a.drs", main}, {"b.drs", library, false}});
    game.create({"Out"});
    game.run();
    ASSERT_TRUE(
        game.reload({{"a.drs", replaced(main, {{"old", "new"}, {"*= 2", "*= 3"}, {"litres: 1", "cap: 0, litres: 1"}})},
                     {"b.drs", replaced(library, {{"litres: f32", "cap: u8 = 1, litres: f32"}, {"10", "20"}}), false}}))
        << game.messages();
    game.run();
    EXPECT_EQ(game.all("Out.total"), Numbers{33});
}

constexpr std::string_view kHolder = R"(component Out {}
data Tank { litres: f32 = 40, next: Tank? }
data Tanker : Tank { trips: u32 = 0 }
enum Order { Wait, Drive(f32), Then(Order) }
task hold(tanks: List<Tank>, order: Order) { await fixedTime(1) }
system Start {
    update {
        if tick > 0 { return }
        var tank: Tank = Tanker { litres: 5, next: none, trips: 2 }
        tank.next = some(tank)
        spawn hold([tank, tank], Order.Then(Order.Drive(3)))
    }
})";

TEST(ReloadedTasks, HoldRecordsAndVariantsInTheirNewShapes) {
    Counter game(kHolder);
    ASSERT_EQ(game.edit({{"litres: f32 = 40", R"(tags: List<String> = ["new"], @id("litres") fuel: f32)"},
                         {"litres: 5", "tags: [], fuel: 5"},
                         {"trips: u32 = 0", ""},
                         {", trips: 2", ""},
                         {"Wait, Drive(f32), Then(Order)", "Then(Order), Say(String), Drive(f32)"}}),
              "ok")
        << game.messages();
    EXPECT_TRUE(game.shows(R"("locals":{"tanks":[{"tags":["new"],"fuel":5,"next":{"$same":2}},{"$same":2}],)"
                           R"("order":{"Then":{"Drive":3}}})"));
}

TEST(ReloadedTasks, RefuseWhatTheirValuesCannotBecome) {
    Counter game(kHolder);
    EXPECT_EQ(game.edit({{"Drive", "Ride"}}), "DS0932 at 4");
    EXPECT_EQ(game.edit({{"Drive(f32)", "Drive(u8)"}}), "DS0930 at 4");
    EXPECT_EQ(game.edit({{"Tanker : Tank", "Tanker"}, {"= Tanker", "= Tank"}, {", trips: 2", ""}}), "DS0930 at 3");
    EXPECT_EQ(game.edit({{"u32 = 0 }", "u32 = 0, bad: u8 = over(255) } fn over(n: u8) -> u8 { return n + 1 }"},
                         {"trips: 2", "trips: 2, bad: 0"}}),
              "drift.overflow at 3");
}

TEST(ReloadedTasks, GetTheirOwnCopiesOfAConstantThatTheyCanNowChange) {
    Edited game(R"(component Out { total: u32 }
        let START = [1, 2]
        task grow(e: Entity, world: World, xs: mut List<f32>) { await fixedTime(10ms)  e.Out.total = len(xs) }
        system Start { update { if tick == 0 { for e in query<Out>() { spawn grow(e, world, START) } } } })");
    game.create({"Out"});
    game.create({"Out"});
    game.run();
    ASSERT_EQ(game.edit({{"e.Out.total =", "push(xs, 3)  e.Out.total ="}}), "ok");
    game.run();
    EXPECT_EQ(game.all("Out.total"), (Numbers{3, 3}));
}

constexpr std::string_view kDoor = R"(state Shut { enter { await fixedTime(10ms)  become Open } }
state Open { enter { await fixedTime(50ms)  become Shut } })";

struct Doors : Edited {
    Doors() : Edited(kDoor) { run(2); }
    [[nodiscard]] std::string states() const {
        const auto name = world.get(door, world.findComponent("AMachine").value(), 0).as<TextId>();
        return format("{} {}", world.texts()[name], systems->stateOf(machine));
    }

    Entity door = create({"AMachine"});
    MachineId machine = systems->createMachine("a.drs").value();
};

TEST(ReloadedMachines, StayInTheStateOfTheirName) {
    Doors game;
    ASSERT_EQ(game.edit({{"state Shut", "state New { enter { become Shut } } state Shut"},
                         {"50ms)  become Shut", "9s)  become Ajar } } state Ajar { enter {"}}),
              "ok DS0282");
    game.run(2);
    EXPECT_EQ(game.states(), "Open Open");
    game.run();
    EXPECT_EQ(game.states(), "Ajar Ajar");
}

TEST(ReloadedMachines, StartAgainIfTheirStateHasGone) {
    Doors game;
    ASSERT_EQ(game.edit({{"Open", "Wide"}}), "ok DS0937");
    EXPECT_EQ(game.states(), "Shut Shut");
    game.run(2);
    EXPECT_EQ(game.states(), "Wide Wide");

    ASSERT_EQ(game.edit({{"enter { await fixedTime(50ms)  become Shut }", ""}}), "ok DS0282");
    EXPECT_TRUE(game.shows(R"("tasks":[])"));
    EXPECT_EQ(game.edit({{game.source, "task idle() {}"}}), "DS0931 at 0");
    ASSERT_EQ(game.edit({{game.source, "component AMachine {} task idle() {}"}}), "ok");
    EXPECT_TRUE(game.shows(R"("machines":[])"));
}

/// Puts `mark` before the name of each task, wherever it is declared or started.
std::vector<ProgramFile> renameTasks(std::vector<ProgramFile> files, const std::string& mark) {
    for (ProgramFile& file : files) {
        std::string& text = file.text;
        for (const std::string keyword : {"task ", "spawn ", "await "}) {
            for (std::size_t at = 0; (at = text.find(keyword, at)) != std::string::npos;) {
                at += keyword.size();
                const std::string name = text.substr(at, text.find('(', at) - at);
                if (text.contains(format("task {}(", name)) || text.contains(format("task {}{}(", mark, name)))
                    text.insert(at, mark);
            }
        }
    }
    return files;
}

/// Every program of the language's tests plays as it would have, though it is reloaded before each tick: as it is,
/// or with new names for its tasks, so that all those that wait must finish on their old code.
void playReloading(Case test) {
    SCOPED_TRACE(test.place);
    const std::vector<ProgramFile> files = std::move(test.files);
    const Options options{.limits = {.work = 100'000}, .backend = Backend::Interpreter};
    Game plain(files, options), reloaded(files, options), renamed(files, options);
    if (!plain.systems) return;
    for (Game* game : {&plain, &reloaded, &renamed})
        for (const std::string_view name : game->world.componentNames()) game->create({name});
    for (int tick = 0; tick < 8; tick++) {
        ASSERT_TRUE(reloaded.reload(files)) << reloaded.messages();
        ASSERT_TRUE(renamed.reload(renameTasks(files, format("v{}_", tick)))) << renamed.messages();
        const Status status = plain.tick();
        ASSERT_EQ(test::outcome(reloaded.tick()), test::outcome(status));
        ASSERT_EQ(renamed.tick().has_value(), status.has_value());
        if (!status && status.error().severity == Severity::Limit) return;
        ASSERT_EQ(toJson(reloaded.world) + toJson(*reloaded.systems), toJson(plain.world) + toJson(*plain.systems));
        ASSERT_EQ(toJson(renamed.world), toJson(plain.world));
    }
}

const bool kRegistered = registerCases("ReloadedEachTick", "conformance/tasks", playReloading);

} // namespace
} // namespace rondo::drift
