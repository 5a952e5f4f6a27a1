// C++ systems, and calls from C++.
#include "game.hpp"

#include <rondo/drift/native_system.hpp>

namespace rondo::drift {
namespace {

using test::outcome;
using List = ScriptValue::List;
using Record = ScriptValue::Record;

constexpr std::string_view kBalls = R"(
    enum Mood { Calm, Wild }
    component Ball { y: f32 = 1, hits: u8, mood: Mood, target: Entity?, label: String = "ball" }
    component Held {}
)";

Game withSystems(std::string_view source, std::span<const NativeSystem> systems, std::uint32_t threads = 1) {
    return Game({{"a.drs", format("{}{}", kBalls, source)}},
                {.threads = threads, .parallelThreshold = 0, .nativeSystems = systems});
}

NativeSystem adding(std::string name, float amount, std::vector<std::string> after = {}) {
    return {.name = std::move(name),
            .writes = {"Ball.y"},
            .after = std::move(after),
            .update = [amount](SystemContext& system) {
                return system.each({{"Ball.y"}}, [&](float& y) { y += amount; });
            }};
}

std::string shown(const Result<ScriptValue>& result) {
    return result ? result->show() : format("{}: {}", result.error().code, result.error().message);
}

TEST(NativeSystems, TakeTheirTurnAmongScripts) {
    Game game = withSystems(R"(
        system Double { after Early  update { for e in query<Ball>() { e.Ball.y *= 2 } } }
        system Triple { update { for e in query<Ball>() { e.Ball.y *= 3 } } })",
                            std::array{adding("Late", 100, {"Double"}), adding("Early", 1)});
    game.create({"Ball"});
    game.run();
    EXPECT_EQ(game.all("Ball.y"), Numbers{(1 * 3 + 1) * 2 + 100});
}

TEST(NativeSystems, VisitEachMatchingRowOnceOnAnyNumberOfThreads) {
    const NativeSystem number{.name = "Number", .writes = {"Ball"}, .period = 2, .update = [](SystemContext& system) {
                                  return system.eachBlock(
                                      {.fields = {"entity", "Ball.y"}, .without = {"Held"}, .areIndependent = true},
                                      [&](std::span<const Entity> entities, std::span<float> ys) {
                                          for (std::size_t row = 0; row < ys.size(); row++)
                                              ys[row] += static_cast<float>(entities[row].slot + 30 * system.dt());
                                      });
                              }};
    for (const std::uint32_t threads : {1, 3}) {
        Game game = withSystems("", {&number, 1}, threads);
        Numbers expected;
        for (int i = 0; i < 9000; i++) {
            const Entity entity = game.create({"Ball", i % 9 == 0 ? "Held" : i % 9 == 1 ? "Transform" : "Ball"});
            if (i == 5) game.world.setEnabled(entity, false);
            if (i != 5) expected.push_back(i % 9 == 0 ? 1 : entity.slot + 2);
        }
        game.run(2);
        EXPECT_EQ(game.all("Ball.y"), expected);
    }
}

TEST(NativeSystems, FollowHandlesAndAllocateNothing) {
    const NativeSystem follow{.name = "Follow",
                              .reads = {"Ball.target"},
                              .writes = {"Ball.y"},
                              .update = [](SystemContext& system) -> Status {
                                  const auto heights = system.column<const float>("Ball.y");
                                  RONDO_TRY(heights);
                                  return system.each({{"Ball.y", "Ball.target", "Ball.target?"}},
                                                     [&](float& y, Entity target, bool isSet) {
                                                         y = isSet ? *heights->find(target) + 1 : 7;
                                                     });
                              }};
    Game game = withSystems("", {&follow, 1});
    const Entity leader = game.create({"Ball"});
    ASSERT_OK(game.systems->add(game.create({}), "Ball", {{"target", leader}}));
    game.run(2);
    EXPECT_EQ(game.all("Ball.y"), (Numbers{7, 8}));

    Outbox outbox;
    const InputFrame input;
    TickContext context{game.world, outbox, input};
    const std::size_t before = test::allocationCount();
    const Status status = game.systems->run(context);
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_OK(status);
}

TEST(NativeSystems, AreTakenBackWhenAnEarlierSystemTraps) {
    Game game =
        withSystems("system Count { update { var n: u8 = 0  for e in query<Ball>() { n += 200  e.Ball.hits = n } } }",
                    std::array{adding("Lift", 1)}, 2);
    for (int i = 0; i < 2; i++) game.create({"Ball"});
    for (int i = 0; i < 50; i++) EXPECT_TRUE(outcome(game.tick()).starts_with("drift.overflow"));
    EXPECT_EQ(game.all("Ball.y"), (Numbers{1, 1}));
}

TEST(NativeSystems, AreHeldToWhatTheyDeclare) {
    const auto run = [](std::function<Status(SystemContext&)> update) {
        Game game =
            withSystems("", std::array{NativeSystem{.name = "S", .reads = {"Ball.y"}, .update = std::move(update)}});
        const Status status = game.tick();
        EXPECT_EQ(status ? "system S" : status.error().rule, "system S");
        return outcome(status);
    };
    EXPECT_EQ(run([](auto& s) { return s.each({{"Ball.y"}}, [](const float&) {}); }), "ok");
    EXPECT_EQ(run([](auto& s) { return s.each({{"Ball.y"}}, [](float&) {}); }), "drift.undeclared-access");
    EXPECT_EQ(run([](auto& s) { return s.each({{"Ball.hits"}}, [](std::uint8_t) {}); }), "drift.undeclared-access");
    EXPECT_EQ(run([](auto& s) { return s.each({{"Ball.y"}}, [](double) {}); }), "drift.field-type");
    EXPECT_EQ(run([](auto& s) { return s.each({{"Ball.y"}}, [](float, float) {}); }), "drift.field-type");
    EXPECT_EQ(run([](auto& s) { return s.each({{"Ball.y?"}}, [](bool) {}); }), "drift.field-type");
    EXPECT_EQ(run([](auto& s) { return s.each({{"entity"}}, [](Entity&) {}); }), "drift.field-type");
    EXPECT_EQ(run([](auto& s) { return s.each({{"Ball.z"}}, [](float) {}); }), "drift.unknown-field");
    EXPECT_EQ(run([](auto& s) { return s.each({{"Ball"}}, [](float) {}); }), "drift.unknown-field");
    EXPECT_EQ(run([](auto& s) { return s.each({{"Ball.y"}, {"Hld"}}, [](float) {}); }), "drift.unknown-component");
}

TEST(NativeSystems, AreCheckedWhenCompiled) {
    const auto codeFor = [](const NativeSystem& system, std::string_view source = "") {
        const Game game = withSystems(source, {&system, 1});
        return game.systems ? "ok" : game.diagnostics.firstError()->code;
    };
    EXPECT_EQ(codeFor(adding("S", 1, {"Missing"})), "DS0205");
    EXPECT_EQ(codeFor(adding("S", 1), "system S { update {} }"), "DS0287");
    EXPECT_EQ(codeFor(adding("S", 1, {"T"}), "system T { after S  update {} }"), "DS0133");
    EXPECT_EQ(codeFor({.name = "S"}), "drift.bad-system");
    EXPECT_EQ(codeFor({.name = "S", .period = 0, .update = adding("S", 1).update}), "drift.bad-system");
    EXPECT_EQ(codeFor({.name = "S", .reads = {"Bll"}, .update = adding("S", 1).update}), "drift.unknown-component");
}

TEST(NativeSystems, CanCallFunctionsOnlyIfTheyRunAlone) {
    for (const bool runsAlone : {false, true}) {
        Systems* systems = nullptr;
        const NativeSystem caller{.name = "Caller", .runsAlone = runsAlone, .update = [&](SystemContext&) {
                                      return systems->call("lift").transform([](const ScriptValue&) {});
                                  }};
        Game game = withSystems("fn lift(world: World) { for e in query<Ball>() { e.Ball.y += 1 } }", {&caller, 1});
        systems = game.systems.get();
        game.create({"Ball"});
        EXPECT_EQ(outcome(game.tick()), runsAlone ? "ok" : "drift.busy");
        EXPECT_EQ(game.all("Ball.y"), Numbers{runsAlone ? 2.0 : 1.0});
        EXPECT_EQ(systems->workDone() > 0, runsAlone);
    }
}

TEST(Components, AreAddedAndReadByName) {
    Game game(kBalls);
    Systems& systems = *game.systems;
    const Entity entity = game.create({});
    EXPECT_EQ(outcome(systems.add(entity, "Bal")), "drift.unknown-component");
    EXPECT_EQ(outcome(systems.add(entity, "Ball", {{"y", 2}, {"hits", 256}})), "drift.value-type");
    EXPECT_EQ(outcome(systems.add(entity, "Ball", {{"mood", "Mild"}})), "drift.value-type");
    EXPECT_EQ(outcome(systems.add(entity, "Ball", {{"x", 1}})), "drift.unknown-field");
    EXPECT_EQ(outcome(systems.add({}, "Ball")), "drift.stale-entity");
    EXPECT_EQ(shown(systems.read(entity, "Ball")), "none");

    ASSERT_OK(systems.add(entity, "Ball", {{"hits", 3}, {"mood", "Wild"}, {"target", entity}}));
    EXPECT_EQ(systems.read(entity, "Ball").value()["target"], entity);
    ASSERT_OK(systems.add(entity, "Ball", {{"target", {}}, {"label", "red"}}));
    EXPECT_EQ(shown(systems.read(entity, "Ball")), R"(Ball { y: 1, hits: 3, mood: Wild, target: none, label: "red" })");
}

constexpr std::string_view kTanks = R"(
    enum Order { Wait, Drive(f32), Repeat(Order) }
    data Tank { litres: f32 = 20 + 20, order: Order = Order.Wait, trips: List<u8?> = [] }
    data Tanker : Tank { name: String = "big" }
    data Knot { next: Knot? = none }
    fn burn(tank: mut Tank, litres: f32) -> Result<f32, String> {
        if litres > tank.litres { return Err("dry") }
        tank.litres -= litres
        push(tank.trips, u8.checked(litres * 10))
        return Ok(tank.litres)
    }
    fn same(order: Order) -> Order { return order }
    fn nested(value: i32??) -> i32?? { return value }
    fn next(n: u64) -> u64 { return n + 1 }
    fn knot() -> Knot { var made = Knot { next: none }  made.next = some(made)  return made }
    fn forever() { while true {} }
)";

TEST(Calls, PassValuesOfEveryKind) {
    for (const Backend backend : {Backend::Interpreter, Backend::Auto}) {
        Game game({{"a.drs", std::string(kTanks)}}, {.backend = backend});
        ASSERT_TRUE(game.systems) << game.messages();
        Systems& systems = *game.systems;
        const Snapshot before(systems);

        ScriptValue tank = systems.call("createTanker").value();
        EXPECT_EQ(shown(systems.call("burn", tank, 2.5)), "Ok(37.5)");
        EXPECT_EQ(shown(systems.call("burn", tank, 30)), "Ok(7.5)");
        EXPECT_EQ(tank.show(), R"(Tanker { litres: 7.5, order: Wait, trips: [25, none], name: "big" })");
        tank["litres"] = 1;
        EXPECT_EQ(shown(systems.call("burn", tank, 2)), R"(Err("dry"))");
        EXPECT_EQ(shown(systems.call("burn", Record{}, 1)), "Ok(39)");

        const ScriptValue order = ScriptValue::variant("Repeat", ScriptValue::variant("Drive", 3));
        EXPECT_EQ(systems.call("same", order).value(), order);
        EXPECT_EQ(shown(systems.call("same", "Wait")), "Wait");
        for (const ScriptValue& value :
             {ScriptValue(), ScriptValue::variant("some", {}), ScriptValue::variant("some", 4)})
            EXPECT_EQ(systems.call("nested", value).value(), value);
        EXPECT_EQ(systems.call("next", UINT64_MAX - 1)->as<std::uint64_t>(), UINT64_MAX);
        EXPECT_EQ(Snapshot(systems).size(), before.size()) << "a call that only computes leaves nothing behind";
    }
}

TEST(Calls, SayWhatIsWrong) {
    Game game({kTanks, "fn next() -> bool { return true }"}, {.work = 10'000});
    ASSERT_TRUE(game.systems) << game.messages();
    Systems& systems = *game.systems;
    EXPECT_EQ(systems.call("brun").error().hint, "did you mean 'burn'?");
    EXPECT_EQ(outcome(systems.call("next")), "drift.ambiguous-function");
    EXPECT_EQ(shown(systems.call("b.drs:next")), "true");
    EXPECT_EQ(shown(systems.call("same")), "drift.argument-count: it takes 1 argument, not 0");
    EXPECT_EQ(shown(systems.call("a.drs:next", 1.5)), "drift.value-type: n must be of type u64, and is '1.5'");
    EXPECT_EQ(shown(systems.call("burn", Record{"", {{"trips", List{1, -1}}}}, 1)),
              "drift.value-type: tank.trips[1] must be of type u8, and is '-1'");
    EXPECT_EQ(outcome(systems.call("burn", Record{"Knot"}, 1)), "drift.value-type");
    EXPECT_EQ(outcome(systems.call("burn", Record{"", {{"liters", 1}}}, 1)), "drift.unknown-field");
    EXPECT_EQ(outcome(systems.call("same", "Drive")), "drift.value-type");
    EXPECT_EQ(outcome(systems.call("knot")), "drift.value-limit");
    EXPECT_TRUE(outcome(systems.call("a.drs:next", UINT64_MAX)).starts_with("drift.overflow a.drs:14"));
    EXPECT_TRUE(outcome(systems.call("forever")).starts_with("drift.work-limit a.drs:16"));
    EXPECT_EQ(shown(systems.call("a.drs:next", 1)), "2");
}

TEST(Calls, ChangeTheWorldAtOnce) {
    Game game(format(R"(import {{ destroy, alive, count }} from "drift/ecs" {}
        fn lift(ball: mut Ball, by: f32) {{ ball.y += by }}
        fn pop(world: World, ball: Entity) -> u32 {{ ecs.destroy(world, ball)  return ecs.count(world, "Ball") }})",
                     kBalls));
    const Entity first = game.create({"Ball"}), second = game.create({"Ball"});
    EXPECT_EQ(shown(game.systems->call("lift", second, 2)), "none");
    EXPECT_EQ(shown(game.systems->call("pop", first)), "1");
    EXPECT_EQ(game.all("Ball.y"), Numbers{3});
}

TEST(Example, MixesTheTwoLanguages) {
    const test::ProcessResult example = test::runProcess({test::programPath("systems")});
    EXPECT_EQ(example.err, "");
    EXPECT_EQ(example.out, "after 4 s: Survey { above: 50, count: 25000 }\n");
}

} // namespace
} // namespace rondo::drift
