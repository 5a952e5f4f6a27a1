// What C++ sees of events, tasks and machines. The language's side is in conformance/tasks.
#include "game.hpp"

#include <rondo/core/json.hpp>

namespace rondo::drift {
namespace {

constexpr std::string_view kLift = R"(
    event Call { floor: u32 = 1 }
    event Arrived { floor: u32 }
    task travel(floor: u32) { await fixedTime(50ms)  emit Arrived { floor: floor } }
    state Parked { on Call as call { spawn travel(call.floor)  become Moving } }
    state Moving { enter { await fixedTime(100ms)  become Parked } }
)";

struct Host : Game {
    using Game::Game;

    void listenTo(std::string_view event) {
        EXPECT_TRUE(systems->listen(event, [this](const Json& payload) { heard += payload.dump(); }));
    }
    [[nodiscard]] std::string refusal(std::string_view event, std::string_view json) {
        const Status status = systems->emit(event, json);
        return status ? "" : status.error().code + " " + status.error().message;
    }

    std::string heard;
};

TEST(Machines, AreDrivenOneByOne) {
    Host host(kLift);
    Systems& systems = *host.systems;
    host.listenTo("Arrived");
    const MachineId left = systems.createMachine("a.drs").value(), right = systems.createMachine("a.drs").value();
    ASSERT_TRUE(systems.send(left, "Call", R"({"floor": 3})"));
    ASSERT_TRUE(systems.send(left, "Call", R"({"floor": 4})"));
    ASSERT_TRUE(systems.send(right, "Unheard"));
    ASSERT_TRUE(systems.emit("Call"));
    EXPECT_EQ(systems.stateOf(left), "Moving");
    host.run(6);
    EXPECT_EQ(host.heard, R"({"floor":3})");
    EXPECT_EQ(systems.stateOf(left), "Moving");
    EXPECT_EQ(systems.stateOf(right), "Parked");
    host.run();
    EXPECT_EQ(systems.stateOf(left), "Parked");

    ASSERT_TRUE(systems.destroyMachine(left));
    EXPECT_EQ(systems.stateOf(left), "");
    EXPECT_EQ(systems.send(left, "Call").error().code, "drift.unknown-machine");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "a.drs", systems.createMachine("b.drs").error().hint);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "Arrived", systems.listen("Arived", {}).error().hint);
}

TEST(Machines, RewindAndDescribeThemselves) {
    Host host(kLift);
    const MachineId lift = host.systems->createMachine("a.drs").value();
    ASSERT_TRUE(host.systems->send(lift, "Call", "2"));
    const std::string described = toJson(*host.systems);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("machines":[{"id":1,"file":"a.drs","state":"Moving"}])", described);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"({"id":2,"name":"task travel","await":1,"due":3,"locals":{"floor":2}})",
                        described);
    const Snapshot world(host.world), systems(*host.systems);
    host.run(9);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("tasks":[])", toJson(*host.systems));
    world.restoreInto(host.world);
    systems.restoreInto(*host.systems);
    EXPECT_EQ(toJson(*host.systems), described);
}

TEST(Listeners, MayDriveMachinesAndEmit) {
    Host host({kLift, "event Call { floor: u32 }  system S { update { emit Call { floor: 5 } } }"}, {.work = 100'000});
    Systems& systems = *host.systems;
    const MachineId lift = systems.createMachine("a.drs").value();
    ASSERT_TRUE(
        systems.listen("Call", [&](const Json& call) { EXPECT_TRUE(systems.send(lift, "Call", call.dump())); }));
    host.run();
    EXPECT_EQ(systems.stateOf(lift), "Moving");

    ASSERT_TRUE(systems.listen("Call", [&](const Json&) { EXPECT_TRUE(systems.emit("Call")); }));
    EXPECT_EQ(host.tick().error().code, "drift.work-limit");
}

constexpr std::string_view kEcho = R"(
    enum Tree { Leaf, Branch(Tree) }
    data Point { x: f32 = 1, y: f64 = 2 }
    event In { big: u64 = 0, small: i8 = 0, text: String = "", points: List<Point> = [], tree: Tree = Tree.Leaf,
               maybe: bool?? = none, result: Result<u8, String> = Ok(1), who: Entity? = none }
    event Out { all: In }
    on In as given { emit Out { all: given } }
)";

TEST(Payloads, ComeBackAsTheyWent) {
    Host host(kEcho);
    host.listenTo("Out");
    const Entity orc = host.world.create({ComponentId::Id}).value();
    host.world.setId(orc, "orc");
    const std::string payload =
        R"({"big":9007199254740991,"small":-128,"text":"a\"b","points":[{"x":0.35,"y":0.1}],)"
        R"("tree":{"Branch":{"Branch":"Leaf"}},"maybe":{"some":null},"result":{"Err":"no"},"who":"orc"})";
    EXPECT_EQ(host.refusal("In", payload), "");
    EXPECT_EQ(std::exchange(host.heard, ""), R"({"all":)" + payload + "}");

    EXPECT_EQ(host.refusal("In", R"({"points": [{}], "small": 1e2, "other": 1})"), "");
    EXPECT_EQ(host.heard, R"({"all":{"big":0,"small":100,"text":"","points":[{"x":1,"y":2}],"tree":"Leaf",)"
                          R"("maybe":null,"result":{"Ok":1},"who":null}})");

    // `dump` goes by the double, which does not hold this.
    std::string big;
    ASSERT_OK(host.systems->listen("Out", [&](const Json& out) { big = out.find("all")->find("big")->text; }));
    EXPECT_EQ(host.refusal("In", R"({"big": 18446744073709551615})"), "");
    EXPECT_EQ(big, "18446744073709551615");
}

TEST(Payloads, ThatDoNotFitAreRefusedByField) {
    Host host(kEcho);
    const std::pair<const char*, const char*> cases[] = {
        {"3", "In must be an object"},
        {"{", "is not JSON"},
        {R"({"small": 128})", "In.small must be a number that fits i8, but the payload has 128"},
        {R"({"small": 1.5})", "In.small must be a number that fits i8"},
        {R"({"big": -1})", "In.big must be a number that fits u64"},
        {R"({"big": 18446744073709551616})", "In.big must be a number that fits u64"},
        {R"({"text": null})", "In.text must be a string"},
        {R"({"points": {}})", "In.points must be an array"},
        {R"({"points": [1]})", "In.points[] must be an object"},
        {R"({"points": [{"x": "1"}]})", "In.points[].x must be a number"},
        {R"({"tree": "Lef"})", "In.tree must be a variant of Tree"},
        {R"({"tree": "Branch"})", "with its value"},
        {R"({"maybe": {"some": 1}})", "In.maybe must be true or false"},
        {R"({"who": 1e300})", "In.who must be an entity's id"}};
    for (const auto& [json, message] : cases) {
        const std::string refusal = host.refusal("In", json);
        EXPECT_TRUE(refusal.starts_with("drift.bad-payload") && refusal.contains(message)) << refusal;
    }
}

TEST(Tasks, ASteadyTickAllocatesNothing) {
    Game game(R"(
        event Beat { n: u32 }
        on Beat as beat { spawn brief() }
        task brief() { await fixedTime(30ms) }
        task loop(n: u32) { while true { await brief()  emit Beat { n: n } } }
        system S { update { if tick == 0 { for n in 0..100 { spawn loop(n) } } } })");
    game.run(200);
    const auto before = test::allocationCount();
    game.run(100);
    EXPECT_EQ(test::allocationCount(), before);
}

TEST(Tasks, CostNoWorkWhileTheySleep) {
    Game game("task t() { await fixedTime(9s) }  system S { update at 1Hz { for n in 0..1000 { spawn t() } } }");
    game.run(2);
    EXPECT_EQ(game.systems->workDone(), 0U);
}

} // namespace
} // namespace rondo::drift
