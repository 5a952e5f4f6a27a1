// Several players at one machine, fingers, rebinding, and presses at any display rate.
#include "hands.hpp"

#include <rondo/core/loop.hpp>
#include <rondo/world/player_cues.hpp>

#include <fstream>

namespace rondo::player {
namespace {

platform::Event finger(Kind kind, std::uint8_t index, double x, double y) {
    return {.kind = kind, .x = x, .y = y, .index = index};
}

std::string labelIn(const InputFrame& frame, std::string_view name) {
    const auto found = std::ranges::find(frame.labels, name, &ControlLabel::name);
    return found == frame.labels.end() ? "none" : found->label;
}

TEST(LocalInput, NoPressIsLostOrDoubledAtAnyDisplayRate) {
    struct Finger {
        platform::Event down, up;
        std::size_t player;
        const char* action;
    };
    const Finger fingers[] = {{{Kind::KeyDown, "Space"}, {Kind::KeyUp, "Space"}, 0, "jump"},
                              {{Kind::PointerDown}, {Kind::PointerUp}, 0, "fire"},
                              {button(0, 1, 1), button(0, 0, 1), 1, "jump"},
                              {{Kind::KeyDown, "Slash"}, {Kind::KeyUp, "Slash"}, 1, "fire"}};
    for (const double rate : {7.0, 30.0, 59.94, 60.0, 144.0, 1000.0}) {
        Hands hands("", "", {.players = 2});
        Random random(static_cast<std::uint64_t>(rate));
        FixedStep clock(60);
        std::array<int, 4> made{}, heard{};
        std::array<bool, 4> isDown{};
        InputFrame frame;
        const auto tick = [&] {
            frame = hands.input.take();
            for (std::size_t i = 0; i < 4; i++)
                heard[i] += frame.player(fingers[i].player).wasJustPressed(fingers[i].action);
        };
        for (int shown = 0; shown < 2000; shown++) {
            // Mostly nothing, and now and then a flurry with several taps in it.
            for (std::uint32_t events = random.below(6) == 0 ? random.below(12) : 0; events > 0; events--) {
                const std::size_t i = random.below(4);
                made[i] += isDown[i] = !isDown[i];
                hands.input.receive(isDown[i] ? fingers[i].down : fingers[i].up);
            }
            for (int due = clock.advance((0.5 + random.next()) / rate); due > 0; due--) tick();
        }
        do tick();
        while (!frame.events.empty());
        EXPECT_EQ(heard, made) << rate;
        for (std::size_t i = 0; i < 4; i++)
            EXPECT_EQ(frame.player(fingers[i].player).isPressed(fingers[i].action), isDown[i]);
    }
}

TEST(LocalInput, TwoShareAKeyboardAndPadsGoFirstToThoseWithNoKeys) {
    Hands hands("", "", {.players = 3});
    const InputFrame frame =
        hands.after({{Kind::KeyDown, "KeyA"}, {Kind::KeyDown, "ArrowRight"}, stick(0, 0.5), button(0, 1, 1)});
    EXPECT_EQ(frame.axes, (std::vector<InputAxis>{{"moveX", -1}}));
    EXPECT_EQ(frame.pressed, Names{"jump"});
    EXPECT_EQ(frame.others, (std::vector<InputFrame>{{.axes = {{"moveX", 1}}}, {.axes = {{"moveX", 0.5}}}}));
    EXPECT_EQ(hands.tap("ShiftRight", 1), Names{"jump"});
    EXPECT_EQ(hands.tap("Space", 1), Names{});
}

TEST(LocalInput, APlayersOwnBindingsAreNobodyElses) {
    const std::string keys =
        R"("inputBindings": {"players": [{"gamepad": 1}, {"gamepad": 0, "actions": {"jump": ["KeyF"]}}]},)";
    Hands two(keys, "", {.players = 2});
    EXPECT_EQ(two.tap("KeyF", 1), Names{"jump"});
    EXPECT_EQ(two.tap("KeyF", 0), Names{});
    EXPECT_EQ(two.after({button(7, 1)}).player(1).pressed, Names{"fire"});
    EXPECT_EQ(Hands(keys).tap("KeyF"), Names{"fire"});
}

TEST(LocalInput, FingersWorkAStickButtonsAndTheView) {
    Hands hands("", R"({"id": "e", "character3d": {}, "camera3d": {"behavior": {"kind": "follow", "targetId": "e"}}})");
    EXPECT_FALSE(hands.input.touchLayout().visible);
    hands.after({{.kind = Kind::Resize, .x = 2000, .y = 1000}, finger(Kind::TouchDown, 0, 300, 700)});
    const std::vector<TouchLayout::Circle> circles = hands.input.touchLayout().circles;
    ASSERT_EQ(circles.size(), 3U) << "nothing is known to read 'fire'";
    EXPECT_EQ(std::tuple(circles[0].x, circles[0].y, circles[2].label), std::tuple(300, 700, "jump"));

    const InputFrame frame =
        hands.after({finger(Kind::TouchMove, 0, 360, 700), finger(Kind::TouchDown, 1, circles[2].x, circles[2].y),
                     finger(Kind::TouchDown, 2, 1480, 250), finger(Kind::TouchMove, 2, 1500, 250)});
    EXPECT_EQ(frame.axes, (std::vector<InputAxis>{{"moveX", 0.5}}));
    EXPECT_EQ(frame.justPressed, Names{"jump"});
    EXPECT_EQ(frame.lookX, -20);
    EXPECT_EQ(frame.pointer, (ViewPoint{1, 0.5}));
    EXPECT_TRUE(hands.input.touchLayout().circles[2].held);
    EXPECT_EQ(hands.after({finger(Kind::TouchMove, 0, 300, 0)}).axis("moveZ"), -1);

    const InputFrame lifted =
        hands.after({finger(Kind::TouchUp, 0, 0, 0), finger(Kind::TouchUp, 1, 0, 0), {Kind::KeyDown, "KeyZ"}});
    EXPECT_TRUE(lifted.axes.empty() && lifted.pressed.empty());
    EXPECT_FALSE(hands.input.touchLayout().visible);
}

TEST(LocalInput, AScriptCapturesTheMouseAndAPauseLendsItBack) {
    Hands hands;
    EXPECT_EQ(hands.after({{.kind = Kind::PointerMove, .x = 1000, .y = 0}}).pointer, (ViewPoint{1, 1}));
    hands.ask(cues::capturePointer(1, true));
    EXPECT_FALSE(hands.input.isPointerCaptured()) << "that player is at another machine";
    hands.ask(cues::capturePointer(0, true));
    EXPECT_EQ(hands.after({motion(900, 0)}), (InputFrame{{{.kind = InputEvent::Kind::PointerLock, .value = 1},
                                                          {.kind = InputEvent::Kind::PointerMove, .x = 1900}}}));
    for (const Pause pause : {Pause::On, Pause::Off}) {
        hands.world.setNextPause(pause);
        hands.world.beginTick();
        hands.input.follow(hands.world, {});
        EXPECT_EQ(hands.input.isPointerCaptured(), pause == Pause::Off);
    }
    hands.tap("Escape");
    EXPECT_FALSE(hands.input.isPointerCaptured());
}

TEST(LocalInput, AMenuOnlyBorrowsTheMouse) {
    Hands hands;
    hands.input.lendPointer(true);
    hands.ask(cues::capturePointer(0, true)); // in the tick that hides the menu
    EXPECT_FALSE(hands.input.isPointerCaptured());
    for (const bool isLent : {false, true, false}) {
        hands.input.lendPointer(isLent);
        EXPECT_EQ(hands.input.isPointerCaptured(), !isLent);
    }
}

TEST(LocalInput, ATapBetweenTwoTicksPushesItsAxisForOne) {
    Hands hands;
    EXPECT_EQ(hands.after({{Kind::KeyDown, "KeyA"}, {Kind::KeyUp, "KeyA"}}).axis("moveX"), -1);
    EXPECT_EQ(hands.after({}).axis("moveX"), 0);
    EXPECT_EQ(hands.after({{Kind::KeyDown, "KeyD"}}).axis("moveX"), 1);
    EXPECT_EQ(hands.after({{Kind::KeyUp, "KeyD"}}).axis("moveX"), 0);
}

TEST(LocalInput, WhileStoppedOnlyAKeyThatIsStillDownCounts) {
    Hands hands;
    hands.after({{Kind::KeyDown, "KeyW"}});
    for (const auto& [kind, key] :
         {std::pair(Kind::KeyUp, "KeyW"), {Kind::KeyDown, "Space"}, {Kind::KeyUp, "Space"}, {Kind::KeyDown, "KeyD"}})
        hands.input.receiveWhileStopped({kind, key});
    const InputFrame frame = hands.after({});
    EXPECT_EQ(frame.axes, (std::vector<InputAxis>{{"moveX", 1}}));
    EXPECT_EQ(frame.pressed, Names{});
    EXPECT_EQ(frame.events.size(), 2U);
}

TEST(Rebinding, TheNextPressBecomesTheControlAndIsKept) {
    const test::TempFolder folder;
    const LocalInput::Options options{.folder = folder.path() + "/saves"};
    Hands hands("", "", options);
    hands.ask(cues::labelControls(0));
    EXPECT_EQ(labelIn(hands.after({}), "moveX-"), "A");
    hands.ask(cues::rebind(0, "jump"));
    const InputFrame chosen = hands.after({motion(1, 1), {Kind::KeyDown, "KeyK"}});
    EXPECT_EQ(labelIn(chosen, "jump"), "K");
    EXPECT_TRUE(chosen.pressed.empty());
    hands.ask(cues::rebind(0, "moveZ-"));
    EXPECT_EQ(labelIn(hands.after({stick(3, 0.2), stick(3, 0.9)}), "moveZ-"), "Right stick down");
    hands.ask(cues::rebind(0, "fire"));
    EXPECT_EQ(labelIn(hands.after({{Kind::KeyDown, "Escape"}}), "fire"), "RT");

    Hands later("", "", options);
    EXPECT_EQ(later.tap("KeyK"), Names{"jump"});
    EXPECT_EQ(later.tap("Space"), Names{});
    EXPECT_EQ(later.after({button(0, 1), button(0, 0)}).justPressed, Names{"jump"});
    EXPECT_EQ(later.after({stick(3, 0.5), stick(1, 1)}).axis("moveZ"), -0.5);
    later.ask(cues::resetControls(0));
    EXPECT_EQ(later.tap("Space"), Names{"jump"});
    EXPECT_EQ(Hands("", "", options).tap("Space"), Names{"jump"});
}

TEST(Rebinding, AFileMayListSeveralKeysAndIsToldOfNamesThatMeanNothing) {
    const test::TempFolder folder;
    std::ofstream(folder.path() + "/controls.json")
        << R"({"alone": {"jump": ["KeyK", "KeyJ"], "Fire": ["KeyG"]}, "player 1": {}})";
    Names hints;
    const auto onWarning = [&](const Error& error) { hints.push_back(error.hint); };
    Hands hands("", "", {.folder = folder.path(), .onWarning = onWarning});
    EXPECT_EQ(hands.tap("KeyK"), Names{"jump"});
    EXPECT_EQ(hands.tap("KeyJ"), Names{"jump"});
    EXPECT_EQ(hands.tap("Space"), Names{});
    EXPECT_EQ(hints, (Names{"did you mean 'fire'?", "did you mean 'player1'?"}));
}

TEST(Rebinding, FaultsAreWarningsAndAFaultyFileIsNotLost) {
    const test::TempFolder folder;
    const std::string path = folder.path() + "/controls.json", text = R"({"alone": {"jump": ["KeyK", "Kay"]}})";
    std::ofstream(path) << text;
    std::string warnings;
    const auto onWarning = [&](const Error& error) { warnings += format("{}:{} ", error.code, error.where.column); };
    Hands hands("", "", {.folder = folder.path(), .onWarning = onWarning});
    EXPECT_EQ(hands.tap("KeyK"), Names{"jump"});
    hands.ask(cues::rebind(0, "jmup"));
    EXPECT_EQ(warnings, "controls.bad-file:29 controls.unknown-name:0 ");
    hands.ask(cues::rebind(0, "fire"));
    hands.tap("KeyG");
    EXPECT_EQ(test::readFile(path + ".faulty"), text);
    EXPECT_EQ(test::readFile(path), "{\"alone\":{\"fire\":[\"KeyG\"],\"jump\":[\"KeyK\"]}}\n");
}

} // namespace
} // namespace rondo::player
