// Events between systems, script classes and behaviors, in whole games.
#include "fixture.hpp"

#include <rondo/core/text.hpp>

namespace rondo::sim {
namespace {

constexpr const char* kSystems = R"("systems": ["rules.drs"],)";

std::string classWith(const std::string& body) {
    return "import { Script } from 'playcanvas';\nexport class Main extends Script { static scriptName = 'main';\n" +
           body + "}";
}

/// Plays with every tick run twice, and gives what was logged, each tick's lines after its number.
std::string play(Running& game, int ticks) {
    std::string story;
    for (int i = 0; i < ticks; i++) {
        const std::uint64_t tick = game.simulation.tick();
        if (const Status status = game.run(1); !status) return story + formatError(status.error());
        if (const std::string logs = game.logs(); !logs.empty()) story += format("{}:{}", tick, logs);
    }
    return story;
}

/// Each kind starts with an event of its own, and notes when it hears those of all three.
const Files kRoundTable{{"game.json", gameWith(R"(
        {"id": "book", "components": {"Heard": {}}},
        {"id": "class", "scripts": [{"file": "main.mjs"}]},
        {"id": "behavior", "behaviors": [{"kind": "script", "file": "rule.js"}]})",
                                               kSystems)},
                        {"rules.drs", R"(
        component Heard { order: u32 = 0, ticks: u32 = 0, sender: Entity }
        event Hello { digit: u32, sender: Entity }
        on Hello as hello { for e in query<Heard>() {
            e.Heard.order = e.Heard.order * 10 + hello.digit
            e.Heard.ticks = e.Heard.ticks * 10 + tick
            e.Heard.sender = hello.sender
        } }
        system Greet { update { if tick == 2 { for e in query<Heard>() { emit Hello { digit: 3, sender: e } } } } })"},
                        {"main.mjs", classWith(R"(
        ticks = 0;
        initialize() { this.app.on('Hello', (hello) => console.log('class', hello.digit, hello.sender)); }
        update() { if (this.ticks++ === 2) this.app.fire('Hello', { digit: 2, sender: 'class' }); })")},
                        {"rule.js", R"(({
        onUpdate: (input) => input.tick === 2 ? { commands: [{ kind: 'emit', event: 'Hello', payload: { digit: 1, sender: 'behavior' } }] } : {},
        onEvent: (input, { payload }) => ({ commands: [{ kind: 'log', message: `behavior ${payload.digit} ${payload.sender}` }] }),
    }))"}};

TEST(Crossing, EveryKindHearsEveryOtherOnTheNextTickInOrder) {
    Running game(kRoundTable, {.verifyRewind = true});
    EXPECT_EQ(play(game, 6), "2:class 2 class|"
                             "3:behavior 1 behavior|behavior 2 class|behavior 3 book|class 1 behavior|class 3 book|");
    EXPECT_EQ(game.number("book", "Heard", "order"), 312);
    EXPECT_EQ(game.number("book", "Heard", "ticks"), 233);
    EXPECT_EQ(game.number("book", "Heard", "sender"), game.world().findById("class").number());
}

TEST(Crossing, AnEventInFlightRewinds) {
    Running game(kRoundTable);
    ASSERT_TRUE(game.run(6));
    const std::uint64_t end = game.simulation.fingerprint();
    ASSERT_TRUE(game.simulation.seek(3));
    EXPECT_EQ(game.number("book", "Heard", "order"), 3);
    ASSERT_TRUE(game.run(3));
    EXPECT_EQ(game.simulation.fingerprint(), end);
}

constexpr const char* kDoor = R"(
    event Open { target: Entity? = none }
    event Opened { door: Entity }
    state Shut { on Open { become Opening } }
    state Opening { enter { await fixedTime(30ms)  emit Opened { door: self }  become Shut } })";
constexpr const char* kDoors = R"(
    {"id": "a", "components": {"RulesMachine": {}}, "tags": ["red"]},
    {"id": "b", "components": {"RulesMachine": {}}},
    {"id": "c", "components": {"RulesMachine": {}}, "tags": ["red"]},
    {"id": "spare", "components": {"RulesMachine": {}}, "templateOnly": true},
    {"id": "class", "scripts": [{"file": "main.mjs"}]})";
constexpr const char* kHearsDoors = "this.app.on('Opened', (opened) => console.log(opened.door));";

TEST(Crossing, ClassesDriveAndReadMachines) {
    Running game({{"game.json", gameWith(kDoors, kSystems)},
                  {"rules.drs", kDoor},
                  {"main.mjs", classWith(format(R"(
                      ticks = 0;
                      initialize() {{ {} }}
                      update() {{
                          const tick = this.ticks++, b = this.app.getEntityFromIndex('b');
                          if (tick === 0) this.app.fire('Open', 'b');
                          if (tick === 2) console.log(b.components.RulesMachine.state);
                          if (tick === 5) this.app.fire('Open', {{ target: 'gone' }});
                          if (tick === 9) this.app.fire('Open');
                          if (tick === 11) b.destroy();
                      }})",
                                                kHearsDoors))}},
                 {.verifyRewind = true});
    EXPECT_EQ(play(game, 15), "2:Opening|4:b|13:a|c|");
}

TEST(Crossing, ABehaviorsTargetPicksMachines) {
    Running game({{"game.json", gameWith(std::string(kDoors) + R"(,
                      {"id": "key", "behaviors": [{"kind": "script", "file": "key.js"}]})",
                                         kSystems)},
                  {"rules.drs", kDoor},
                  {"main.mjs", classWith(format("initialize() {{ {} }}", kHearsDoors))},
                  {"key.js", R"((input) => ({ state: null, commands: input.tick % 5 ? [] : [
                      { kind: 'emit', event: 'Other', target: { entityId: 'a' } },
                      { kind: 'emit', event: 'Open', target: input.tick ? { tag: 'red' } : { entityId: 'b' } }] }))"}},
                 {.verifyRewind = true});
    EXPECT_EQ(play(game, 10), "4:b|9:a|c|");
}

TEST(Crossing, BuiltInsHearSystemsAndMachinesFollowTheirEntities) {
    Running game({{"game.json", R"({"systems": ["rules.drs"], "scenes": [
                      {"id": "first", "entities": [
                          {"id": "imp", "templateOnly": true, "components": {"RulesMachine": {}}},
                          {"id": "maker", "behaviors": [{"kind": "spawn", "prefabId": "imp", "onEvent": "Make"},
                                                        {"kind": "sceneTransition", "sceneId": "second", "onEvent": "Leave"}]}]},
                      {"id": "second", "entities": [{"id": "rock"}]}]})"},
                  {"rules.drs", R"(
                      event Make {}
                      event Leave {}
                      state Alive { enter { await fixedTime(50ms)  emit Leave {}  await fixedTime(9s) } }
                      system S { update { if tick == 0 { emit Make {} } } })"}},
                 {.verifyRewind = true});
    EXPECT_EQ(play(game, 6), "");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("state":"Alive","entityId":"imp#1")", toJson(game.simulation));
    EXPECT_EQ(game.simulation.sceneId(), "first");
    EXPECT_EQ(play(game, 2), "");
    EXPECT_EQ(game.simulation.sceneId(), "second");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("machines":[],"tasks":[])", toJson(game.simulation));
}

TEST(Crossing, ATasksDestroyRunsAClasssHookAtOnce) {
    Running game({{"game.json", gameWith(R"({"id": "fly", "components": {"RulesMachine": {}},
                                             "scripts": [{"file": "main.mjs"}]})",
                                         kSystems)},
                  {"rules.drs", R"(import { destroy } from "drift/ecs"
                      state Alive { enter { await fixedTime(30ms)  ecs.destroy(world, self) } })"},
                  {"main.mjs", classWith("initialize() { this.on('destroy', () => console.log('gone')); }")}},
                 {.verifyRewind = true});
    EXPECT_EQ(play(game, 5), "2:gone|");
}

TEST(Crossing, ABadPayloadNamesFieldAndSender) {
    const Files files{{"game.json", gameWith(R"({"id": "caller", "scripts": [{"file": "main.mjs"}]})", kSystems)},
                      {"rules.drs", "\nevent Call { floor: u32 }\non Call as call {}"},
                      {"main.mjs", classWith("update() { this.app.fire('Call', { floor: 'top' }); }")}};
    Running game(files);
    const std::string story = play(game, 2);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "rules.drs:2:7", story);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, R"(Call.floor must be a number that fits u32, but the payload has "top")",
                        story);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "sent by 'caller'", story);
    EXPECT_EQ(game.simulation.tick(), 1U);

    Running lenient(files, {.keepGoing = true, .verifyRewind = true});
    EXPECT_EQ(play(lenient, 4), "");
    EXPECT_EQ(lenient.simulation.outbox().reports().size(), 1U);
}

TEST(Crossing, TasksThatMultiplyFailTheTickWithLineAndEntity) {
    Running game({{"game.json", gameWith(R"({"id": "cell", "components": {"RulesMachine": {}}})",
                                         std::string(kSystems) + R"("limits": {"systemTasks": 100},)")},
                  {"rules.drs", "state Alive { enter { await split() } }\n"
                                "task split() { while true { await fixedTime(0)\nspawn split() } }"}},
                 {.keepGoing = true});
    const Status status = game.run(20);
    ASSERT_FALSE(status);
    EXPECT_EQ(status.error().code, "drift.task-limit");
    EXPECT_EQ(status.error().where.line, 3U);
    EXPECT_EQ(status.error().rule, "task split");
    EXPECT_EQ(status.error().entity, "cell");
    EXPECT_EQ(game.simulation.tick(), 7U);
}

} // namespace
} // namespace rondo::sim
