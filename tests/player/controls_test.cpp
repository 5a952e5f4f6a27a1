// From devices to a game's actions, axes and look.
#include "input_queue.hpp"
#include "support/testing.hpp"

#include <rondo/core/text.hpp>
#include <rondo/player/random_player.hpp>
#include <rondo/sim/game.hpp>

#include <set>

namespace rondo::player {
namespace {

using Kind = platform::Event::Kind;
using Names = std::vector<std::string>;

/// The controls of a game with `keys` at its top, and a player's hands on them.
struct Hands {
    explicit Hands(const std::string& keys = "", const std::string& entities = "")
        : controls(read(keys, entities)), queue(controls) {}

    Controls read(const std::string& keys, const std::string& entities) {
        SourceFiles files;
        files.add("game.json", format("{{{}\n\"scenes\": [{{\"id\": \"s\", \"entities\": [{}]}}]}}", keys, entities));
        const sim::Game game(std::move(files), "game.json", diagnostics);
        return game.valid() ? readControls(game, diagnostics) : Controls{};
    }

    InputFrame after(std::initializer_list<platform::Event> events) {
        for (const platform::Event& event : events) queue.add(event);
        return queue.take();
    }

    /// The actions that a tap on a key gives.
    Names tap(std::string_view key) { return after({{Kind::KeyDown, key}, {Kind::KeyUp, key}}).justPressed; }

    Diagnostics diagnostics;
    Controls controls;
    InputQueue queue;
};

platform::Event stick(std::uint8_t axis, double value) {
    return {.kind = Kind::PadAxis, .value = value, .index = axis};
}

TEST(InputQueue, EachPressReachesOneTick) {
    Hands hands;
    // A tap that is over before a tick is due, amid mouse movement.
    EXPECT_EQ(hands.after({{.kind = Kind::PointerMove, .x = 1},
                           {.kind = Kind::PointerMove, .x = 2},
                           {Kind::KeyDown, "Space"},
                           {Kind::KeyUp, "Space"},
                           {.kind = Kind::PointerMove, .x = 3}}),
              (InputFrame{{{.kind = InputEvent::Kind::PointerMove, .x = 2},
                           {.kind = InputEvent::Kind::KeyDown, .code = "Space"},
                           {.kind = InputEvent::Kind::KeyUp, .code = "Space"},
                           {.kind = InputEvent::Kind::PointerMove, .x = 3}},
                          {"jump"},
                          {"jump"}}));
    hands.queue.take().loaded.emplace_back();
    EXPECT_EQ(hands.after({}), InputFrame{});
    EXPECT_EQ(hands.after({}), InputFrame{});
}

TEST(InputQueue, ADroppedFileReachesTheGameByItsPath) {
    EXPECT_EQ(Hands().after({{.kind = Kind::Drop, .file = "/a b/ship.glb"}}),
              (InputFrame{{{.kind = InputEvent::Kind::Drop, .code = "/a b/ship.glb"}}}));
}

TEST(Controls, KeysAndAPadDriveTheCharactersAxes) {
    Hands hands;
    EXPECT_TRUE(hands.after({{Kind::KeyDown, "KeyW"}, {Kind::KeyDown, "Space"}, stick(0, 0.5)}).wasJustPressed("jump"));
    EXPECT_EQ(hands.after({}), (InputFrame{.pressed = {"jump"}, .axes = {{"moveX", 0.5}, {"moveZ", -1}}}));
    EXPECT_EQ(hands.after({stick(0, -0.3)}).axis("moveX"), -0.3);
    EXPECT_EQ(hands.after({stick(0, 0.1)}).axis("moveX"), 0);
    EXPECT_TRUE(hands.after({{Kind::KeyDown, "ArrowUp"}, {Kind::KeyDown, "KeyS"}, stick(0, 1), {Kind::PadDisconnect}})
                    .axes.empty());
}

TEST(Controls, ActionsHaveControlsByTheirNames) {
    Hands hands(
        R"("dimension": "2d", "inputActions": ["left", "space", "fire", "e", "1", "shift", "-", "KeyQ", "dash"],)");
    for (const auto& [key, action] : {std::pair("KeyA", "left"),
                                      {"ArrowLeft", "left"},
                                      {"Space", "space"},
                                      {"KeyF", "fire"},
                                      {"KeyE", "e"},
                                      {"Digit1", "1"},
                                      {"ShiftRight", "shift"},
                                      {"Minus", "-"},
                                      {"KeyQ", "KeyQ"}})
        EXPECT_EQ(hands.tap(key), Names{action}) << key;
    EXPECT_EQ(hands.tap("KeyD"), Names{}) << "an undeclared action would fail the tick";
    EXPECT_EQ(hands.after({{Kind::PointerDown}, stick(0, -0.6)}).pressed, (Names{"left", "fire"}));
    EXPECT_TRUE(hands.after({}).axes.empty());
    EXPECT_TRUE(hands.controls.actions.back().controls.empty());
}

TEST(Controls, NamesThatBuiltInRulesReadGetTheControlsOfTheirParts) {
    Hands flat(R"("dimension": "2d",)", R"({"id": "e", "behaviors": [
        {"kind": "movement", "speed": 1, "left": "west", "right": "east", "up": "north", "down": "south"}]})");
    EXPECT_EQ(flat.tap("ArrowUp"), (Names{"up", "north"}));
    Hands solid("", R"({"id": "e", "character3d": {"moveXAxis": "strafe", "jumpAction": "hop"}})");
    EXPECT_EQ(solid.tap("Space"), (Names{"jump", "hop"}));
    EXPECT_EQ(solid.after({{Kind::KeyDown, "KeyA"}}).axis("strafe"), -1);
}

TEST(Controls, BindingsReplaceTheDefaults) {
    Hands hands(R"("inputActions": ["jump", "fire"], "inputAxes": ["turn"], "inputBindings": {
        "actions": {"jump": ["KeyZ", {"kind": "key", "code": "KeyX"}, {"kind": "mouseButton", "button": 2}, {"kind": "touchButton"},
                             {"kind": "gamepadAxis", "axis": 3, "direction": "negative", "threshold": 0.8}]},
        "axes": {"turn": [{"kind": "keys", "negative": ["KeyQ"], "positive": []}, {"kind": "touchStick", "axis": "x"},
                          {"kind": "gamepadButtons", "negative": 4, "positive": 5},
                          {"kind": "gamepadAxis", "axis": 2, "invert": true, "deadZone": 0.4}]}},)");
    ASSERT_TRUE(hands.diagnostics.all().empty()) << hands.diagnostics.all()[0].message;
    EXPECT_EQ(hands.tap("Space"), Names{});
    EXPECT_EQ(hands.tap("KeyF"), Names{"fire"});
    EXPECT_EQ(hands.tap("KeyX"), Names{"jump"});
    EXPECT_EQ(hands.after({stick(3, -0.7)}).pressed, Names{});
    EXPECT_EQ(hands.after({stick(3, -0.8)}).justPressed, Names{"jump"});
    EXPECT_EQ(hands.tap("KeyZ"), Names{}) << "it is held already";
    EXPECT_EQ(hands.after({stick(3, 1), {.kind = Kind::PointerDown, .index = 2}}).justPressed, Names{"jump"});

    EXPECT_EQ(hands.after({stick(2, 0.3)}).axis("turn"), 0);
    EXPECT_EQ(hands.after({stick(2, 0.5)}).axis("turn"), -0.5);
    EXPECT_EQ(hands.after({{Kind::KeyDown, "KeyQ"}}).axis("turn"), -1);
    EXPECT_EQ(hands.after({{.kind = Kind::PadButton, .value = 1, .index = 5}}).axis("turn"), 0);
}

TEST(Controls, TheMouseAndTheRightStickTurnAFollowCamera) {
    EXPECT_FALSE(Hands().controls.capturesPointer);
    Hands usual("", R"({"id": "e", "camera3d": {"behavior": {"kind": "follow", "targetId": "e"}}})");
    EXPECT_TRUE(usual.controls.capturesPointer);
    usual.queue.turn(3, 1);
    usual.queue.turn(4, 1);
    EXPECT_EQ(usual.after({}), (InputFrame{.lookX = -7, .lookY = -2}));
    EXPECT_EQ(usual.after({stick(2, 0.5)}).lookX, -5);
    EXPECT_EQ(usual.after({}).lookX, -5);

    Hands inverted(R"("inputBindings": {"look": [{"kind": "mouse", "sensitivity": 2, "invertY": true}]},)");
    inverted.queue.turn(3, 1);
    EXPECT_EQ(inverted.after({}), (InputFrame{.lookX = -6, .lookY = 2}));
}

TEST(Controls, MistakesHaveACodeAndAPlace) {
    for (const auto& [bindings, expected] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"({"actions": {"jmup": []}})", "game.undeclared-input 14"},
             {R"({"actions": {"jump": ["z"]}})", "game.unknown-control 23"},
             {R"({"actions": {"jump": [{"kind": "key"}]}})", "game.missing-key 23"},
             {R"({"actions": {"jump": [{"kind": "key", "code": "KeyA", "axis": 1}]}})", "game.unknown-key 55"},
             {R"({"actions": {"jump": [{"kind": "gamepadAxis", "axis": 1, "direction": "up"}]}})", "game.bad-value 71"},
             {R"({"actions": {"jump": [{"kind": "gamepadButton", "button": 32}]}})", "game.bad-value 59"},
             {R"({"axes": {"moveX": [{"kind": "keys", "negative": 1, "positive": []}]}})", "game.bad-value 50"},
         }) {
        const Hands hands(format("\"inputActions\": [\"jump\"], \"inputBindings\":\n{},", bindings));
        ASSERT_EQ(hands.diagnostics.all().size(), 1U) << bindings;
        const Error& error = hands.diagnostics.all()[0];
        EXPECT_EQ(format("{} {}", error.code, error.where.column), expected);
    }
    const Hands flat(R"("dimension": "2d", "inputBindings": {"axes": {}, "look": [{"kind": "mouse"}]},)");
    EXPECT_EQ(flat.diagnostics.errorCount(), 1U);
}

TEST(RandomPlayer, TriesEveryNameAsAPlayerWouldAndRepeatsItself) {
    const Hands hands(R"("inputActions": ["jump", "dash"], "inputAxes": ["turn"],)");
    RandomPlayer player(hands.controls, 1), same(hands.controls, 1), other(hands.controls, 2);
    std::set<std::string> tried;
    InputFrame before;
    int differences = 0;
    for (int tick = 0; tick < 600; tick++) {
        const InputFrame frame = player.next();
        ASSERT_EQ(frame, same.next());
        differences += frame != other.next();
        for (const char* action : {"jump", "dash"})
            ASSERT_EQ(frame.wasJustPressed(action), frame.isPressed(action) && !before.isPressed(action));
        tried.insert(frame.pressed.begin(), frame.pressed.end());
        for (const InputAxis& axis : frame.axes) tried.insert(axis.name + (axis.value < 0 ? "-" : "+"));
        ASSERT_LE(std::abs(frame.axis("turn")), 1);
        before = frame;
    }
    EXPECT_EQ(tried, (std::set<std::string>{"jump", "dash", "turn-", "turn+"}));
    EXPECT_GT(differences, 300);
}

} // namespace
} // namespace rondo::player
