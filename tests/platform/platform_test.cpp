#include "devices.hpp"
#include "support/testing.hpp"

#include <rondo/platform/program.hpp>

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

namespace rondo::platform {
namespace {

using Kind = Event::Kind;
using test::outcome;

TEST(Devices, KeysAndTheMouseHaveTheWebsNames) {
    Devices devices;
    const auto press = [&](SDL_Scancode code) {
        const SDL_Event event{.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = code, .down = true}};
        return devices.translate(event, 1).value_or(Event{.key = "nothing"}).key;
    };
    EXPECT_EQ(press(SDL_SCANCODE_W), "KeyW");
    EXPECT_EQ(press(SDL_SCANCODE_0), "Digit0");
    EXPECT_EQ(press(SDL_SCANCODE_SPACE), "Space");
    EXPECT_EQ(press(SDL_SCANCODE_GRAVE), "Backquote");
    EXPECT_EQ(press(SDL_SCANCODE_LEFT), "ArrowLeft");
    EXPECT_EQ(press(SDL_SCANCODE_KP_5), "Numpad5");
    EXPECT_EQ(press(SDL_SCANCODE_RSHIFT), "ShiftRight");
    EXPECT_EQ(press(SDL_SCANCODE_UNKNOWN), "nothing");

    const Event release = *devices.translate(
        {.button = {.type = SDL_EVENT_MOUSE_BUTTON_UP, .button = SDL_BUTTON_RIGHT, .x = 3, .y = 4}}, 2);
    EXPECT_EQ(std::tuple(release.kind, release.index, release.x, release.y), std::tuple(Kind::PointerUp, 2, 6, 8));
    EXPECT_EQ(devices.translate({.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -1}}, 1)->value, 1);
    const Event drop = *devices.translate({.drop = {.type = SDL_EVENT_DROP_FILE, .data = "/a b/ship.glb"}}, 1);
    EXPECT_EQ(std::tuple(drop.kind, drop.file), std::tuple(Kind::Drop, "/a b/ship.glb"));
}

TEST(Devices, ATextFieldHearsOfRepeatsModifiersAndText) {
    Devices devices;
    const Event repeat = *devices.translate({.key = {.type = SDL_EVENT_KEY_DOWN,
                                                     .scancode = SDL_SCANCODE_V,
                                                     .mod = SDL_KMOD_RCTRL,
                                                     .down = true,
                                                     .repeat = true}},
                                            1);
    EXPECT_EQ(std::tuple(repeat.kind, repeat.key, repeat.control, repeat.shift),
              std::tuple(Kind::KeyRepeat, "KeyV", true, false));
    EXPECT_EQ(devices.translate({.text = {.type = SDL_EVENT_TEXT_INPUT, .text = "é"}}, 1)->text, "é");
    EXPECT_EQ(keyLabel("ShiftLeft"), "Left Shift");
}

TEST(Devices, AFingerKeepsASmallNumberUntilItLifts) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    ASSERT_TRUE(SDL_Init(SDL_INIT_VIDEO)) << SDL_GetError();
    Devices devices;
    const auto touch = [&](SDL_EventType type, SDL_FingerID id) {
        const SDL_Event from{.tfinger = {.type = type, .touchID = 1, .fingerID = id, .x = 0.5, .y = 0.25}};
        const Event event = devices.translate(from, 1, {200, 100}).value_or(Event{});
        return std::tuple(event.kind, int{event.index}, event.x, event.y);
    };
    EXPECT_EQ(touch(SDL_EVENT_FINGER_DOWN, 900), std::tuple(Kind::TouchDown, 0, 100, 25));
    EXPECT_EQ(touch(SDL_EVENT_FINGER_DOWN, 901), std::tuple(Kind::TouchDown, 1, 100, 25));
    EXPECT_EQ(touch(SDL_EVENT_FINGER_CANCELED, 900), std::tuple(Kind::TouchUp, 0, 100, 25));
    EXPECT_EQ(touch(SDL_EVENT_FINGER_MOTION, 901), std::tuple(Kind::TouchMove, 1, 100, 25));
    EXPECT_EQ(touch(SDL_EVENT_FINGER_DOWN, 902), std::tuple(Kind::TouchDown, 0, 100, 25));
    SDL_Quit();
}

TEST(Devices, AGamepadHasTheStandardLayout) {
    ASSERT_TRUE(SDL_Init(SDL_INIT_GAMEPAD)) << SDL_GetError();
    std::pair<int, int> motors;
    const auto rumble = [](void* seen, Uint16 strong, Uint16 weak) {
        *static_cast<std::pair<int, int>*>(seen) = {strong, weak};
        return true;
    };
    const SDL_VirtualJoystickDesc desc{.version = sizeof desc,
                                       .type = SDL_JOYSTICK_TYPE_GAMEPAD,
                                       .naxes = SDL_GAMEPAD_AXIS_COUNT,
                                       .nbuttons = SDL_GAMEPAD_BUTTON_COUNT,
                                       .userdata = &motors,
                                       .Rumble = rumble};
    const SDL_JoystickID id = SDL_AttachVirtualJoystick(&desc);
    Devices devices;
    const auto control = [&](const SDL_Event& from) {
        const Event event = devices.translate(from, 1).value();
        return std::tuple(event.kind, int{event.index}, event.value);
    };
    const auto axis = [&](SDL_GamepadAxis which, Sint16 value) {
        return SDL_Event{
            .gaxis = {
                .type = SDL_EVENT_GAMEPAD_AXIS_MOTION, .which = id, .axis = static_cast<Uint8>(which), .value = value}};
    };

    EXPECT_EQ(devices.translate({.gdevice = {.type = SDL_EVENT_GAMEPAD_ADDED, .which = id}}, 1)->kind,
              Kind::PadConnect);
    EXPECT_EQ(control({.gbutton = {.type = SDL_EVENT_GAMEPAD_BUTTON_DOWN,
                                   .which = id,
                                   .button = SDL_GAMEPAD_BUTTON_DPAD_UP,
                                   .down = true}}),
              std::tuple(Kind::PadButton, 12, 1));
    EXPECT_EQ(control(axis(SDL_GAMEPAD_AXIS_RIGHTY, -32768)), std::tuple(Kind::PadAxis, 3, -1));
    EXPECT_EQ(control(axis(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, 32767)), std::tuple(Kind::PadButton, 7, 1));
    EXPECT_TRUE(devices.rumble(0, 2, 0.5, 1));
    EXPECT_EQ(motors, std::pair(0xffff, 0x7fff));
    EXPECT_FALSE(devices.rumble(1, 1, 1, 1));
    EXPECT_EQ(devices.translate({.gdevice = {.type = SDL_EVENT_GAMEPAD_REMOVED, .which = id}}, 1)->kind,
              Kind::PadDisconnect);
    EXPECT_FALSE(devices.translate(axis(SDL_GAMEPAD_AXIS_LEFTX, 1), 1));
    SDL_Quit();
}

TEST(Loop, WithNoWindowRunsItsTicksAndDrawsTheLast) {
    double time = 0;
    const Status status = runLoop({.ticksPerSecond = 4,
                                   .ticksWithoutWindow = 6,
                                   .simulate = [&](double dt) { time += dt; },
                                   .render = [&](double alpha) -> Status {
                                       EXPECT_EQ(time, 1.5);
                                       EXPECT_EQ(alpha, 1);
                                       return fail("test.drawn", "");
                                   }});
    EXPECT_EQ(outcome(status), "test.drawn");
    EXPECT_EQ(outcome(runLoop({.ticksPerSecond = 0})), "platform.tick-rate");
    EXPECT_EQ(outcome(Window::open({.size = {0, 100}})), "platform.size");
}

} // namespace
} // namespace rondo::platform
