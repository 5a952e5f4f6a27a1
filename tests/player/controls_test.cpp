// From devices to a game's actions, axes and look.
#include "hands.hpp"

#include <rondo/player/random_player.hpp>

#include <set>

namespace rondo::player {
namespace {

TEST(InputQueue, EachPressReachesOneTick) {
    Hands hands;
    // A tap that is over before a tick is due, amid mouse movement.
    const ViewPoint last{(3 - 640) / 360.0, 1};
    EXPECT_EQ(hands.after({{.kind = Kind::PointerMove, .x = 1},
                           {.kind = Kind::PointerMove, .x = 2},
                           {Kind::KeyDown, "Space"},
                           {Kind::KeyUp, "Space"},
                           {.kind = Kind::PointerMove, .x = 3}}),
              (InputFrame{.events = {{.kind = InputEvent::Kind::PointerMove, .x = 2},
                                     {.kind = InputEvent::Kind::KeyDown, .code = "Space"},
                                     {.kind = InputEvent::Kind::KeyUp, .code = "Space"},
                                     {.kind = InputEvent::Kind::PointerMove, .x = 3}},
                          .pressed = {"jump"},
                          .justPressed = {"jump"},
                          .pointer = last}));
    hands.input.take().loaded.emplace_back();
    EXPECT_EQ(hands.after({}), InputFrame{.pointer = last});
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
    EXPECT_EQ(hands.after({stick(0, 1)}).axis("moveX"), 1);
    EXPECT_TRUE(hands.after({{Kind::KeyDown, "ArrowUp"}, {Kind::KeyDown, "KeyS"}, {Kind::PadDisconnect}}).axes.empty());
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
    EXPECT_EQ(hands.after({stick(1, -0.3)}).axes, (std::vector<InputAxis>{{"moveX", -0.6}, {"moveY", 0.3}}));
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
    EXPECT_EQ(usual.after({motion(9, 9), {Kind::PointerDown}, {Kind::PointerUp}}).lookX, 0);
    usual.input.receive(motion(3, 1));
    const InputFrame turned = usual.after({motion(4, 1)});
    EXPECT_EQ(std::pair(turned.lookX, turned.lookY), std::pair(-7.0, -2.0));
    EXPECT_EQ(usual.after({stick(2, 0.5)}).lookX, -5);
    EXPECT_EQ(usual.after({}).lookX, -5);

    Hands inverted(R"("inputBindings": {"look": [{"kind": "mouse", "sensitivity": 2, "invertY": true}]},)");
    EXPECT_EQ(inverted.after({{Kind::PointerDown}, motion(3, 1)}).lookY, 2);
}

TEST(Controls, ADragTurnsAnOrbitCamera) {
    Hands hands("", R"({"id": "e", "camera3d": {"behavior": {"kind": "orbit"}}})");
    EXPECT_EQ(hands.after({motion(1, 0), {Kind::PointerDown}, motion(2, 0), {Kind::PointerUp}, motion(4, 0)}).lookX,
              -2);
    EXPECT_FALSE(hands.input.isPointerCaptured());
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
             {R"({"axes": {"moveX": [{"kind": "touchStick", "axis": "z"}]}})", "game.bad-value 52"},
             {R"({"players": [{"actions": {"jmup": []}}]})", "game.undeclared-input 27"},
         }) {
        const Hands hands(format("\"inputActions\": [\"jump\"], \"inputBindings\":\n{},", bindings));
        ASSERT_EQ(hands.diagnostics.all().size(), 1U) << bindings;
        const Error& error = hands.diagnostics.all()[0];
        EXPECT_EQ(format("{} {}", error.code, error.where.column), expected);
    }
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
    const InputFrame three = RandomPlayer(hands.controls, 1, 3).next();
    ASSERT_EQ(three.playerCount(), 3U);
    EXPECT_NE(three.player(1), three.player(2));
}

} // namespace
} // namespace rondo::player
