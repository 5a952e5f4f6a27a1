#include "devices.hpp"

#include "keys.hpp"

#include <algorithm>

namespace rondo::platform {
namespace {

using Kind = Event::Kind;

// SDL's scan codes are USB usage numbers.
static_assert(SDL_SCANCODE_A + std::size(kKeysFromA) == SDL_SCANCODE_KP_EQUALS + 1);
static_assert(SDL_SCANCODE_LCTRL + std::size(kKeysFromControl) == SDL_SCANCODE_RGUI + 1);

/// The standard gamepad's buttons, in order. Its triggers are axes to SDL.
constexpr std::uint8_t kLeftTrigger = 6;
constexpr SDL_GamepadButton kPadButtons[] = {
    SDL_GAMEPAD_BUTTON_SOUTH,      SDL_GAMEPAD_BUTTON_EAST,          SDL_GAMEPAD_BUTTON_WEST,
    SDL_GAMEPAD_BUTTON_NORTH,      SDL_GAMEPAD_BUTTON_LEFT_SHOULDER, SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER,
    SDL_GAMEPAD_BUTTON_INVALID,    SDL_GAMEPAD_BUTTON_INVALID,       SDL_GAMEPAD_BUTTON_BACK,
    SDL_GAMEPAD_BUTTON_START,      SDL_GAMEPAD_BUTTON_LEFT_STICK,    SDL_GAMEPAD_BUTTON_RIGHT_STICK,
    SDL_GAMEPAD_BUTTON_DPAD_UP,    SDL_GAMEPAD_BUTTON_DPAD_DOWN,     SDL_GAMEPAD_BUTTON_DPAD_LEFT,
    SDL_GAMEPAD_BUTTON_DPAD_RIGHT, SDL_GAMEPAD_BUTTON_GUIDE};

std::string_view keyName(SDL_Scancode code) {
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_KP_EQUALS) return kKeysFromA[code - SDL_SCANCODE_A];
    if (code >= SDL_SCANCODE_LCTRL && code <= SDL_SCANCODE_RGUI) return kKeysFromControl[code - SDL_SCANCODE_LCTRL];
    return {};
}

std::optional<Event> fromKey(const SDL_KeyboardEvent& key) {
    const std::string_view name = keyName(key.scancode);
    if (name.empty()) return std::nullopt;
    const Kind down = key.repeat ? Kind::KeyRepeat : Kind::KeyDown;
    return Event{.kind = key.down ? down : Kind::KeyUp,
                 .key = name,
                 .shift = (key.mod & SDL_KMOD_SHIFT) != 0,
                 .control = (key.mod & SDL_KMOD_CTRL) != 0,
                 .alt = (key.mod & SDL_KMOD_ALT) != 0,
                 .meta = (key.mod & SDL_KMOD_GUI) != 0};
}

std::optional<Event> fromPadButton(const SDL_GamepadButtonEvent& button) {
    const auto* found = std::ranges::find(kPadButtons, button.button);
    if (found == std::end(kPadButtons)) return std::nullopt;
    return Event{.kind = Kind::PadButton,
                 .value = button.down ? 1.0 : 0.0,
                 .index = static_cast<std::uint8_t>(found - kPadButtons)};
}

Event fromPadAxis(const SDL_GamepadAxisEvent& axis) {
    const double value = std::max(axis.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0);
    if (axis.axis < SDL_GAMEPAD_AXIS_LEFT_TRIGGER) return {.kind = Kind::PadAxis, .value = value, .index = axis.axis};
    const auto trigger = static_cast<std::uint8_t>(kLeftTrigger + axis.axis - SDL_GAMEPAD_AXIS_LEFT_TRIGGER);
    return {.kind = Kind::PadButton, .value = value, .index = trigger};
}

} // namespace

std::string keyLabel(std::string_view key) {
    for (int number = SDL_SCANCODE_A; number <= SDL_SCANCODE_RGUI; number++) {
        const auto code = static_cast<SDL_Scancode>(number);
        if (keyName(code) != key) continue;
        const std::string_view label = SDL_GetKeyName(SDL_GetKeyFromScancode(code, SDL_KMOD_NONE, true));
        if (!label.empty()) return std::string(label);
    }
    return std::string(key);
}

std::optional<Event> Devices::translate(const SDL_Event& event, double density, PixelSize size) {
    switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: return fromKey(event.key);
    case SDL_EVENT_TEXT_INPUT: return Event{.kind = Kind::Text, .text = event.text.text};
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED: return fromFinger(event.tfinger, size);
    case SDL_EVENT_MOUSE_MOTION:
        return Event{.kind = Kind::PointerMove,
                     .x = event.motion.x * density,
                     .y = event.motion.y * density,
                     .dx = event.motion.xrel,
                     .dy = event.motion.yrel};
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return Event{.kind = event.button.down ? Kind::PointerDown : Kind::PointerUp,
                     .x = event.button.x * density,
                     .y = event.button.y * density,
                     .index = static_cast<std::uint8_t>(event.button.button - SDL_BUTTON_LEFT)};
    case SDL_EVENT_MOUSE_WHEEL:
        if (event.wheel.y == 0) return std::nullopt;
        return Event{.kind = Kind::Wheel,
                     .x = event.wheel.mouse_x * density,
                     .y = event.wheel.mouse_y * density,
                     .value = -event.wheel.y};
    case SDL_EVENT_DROP_FILE:
        return Event{
            .kind = Kind::Drop, .x = event.drop.x * density, .y = event.drop.y * density, .file = event.drop.data};
    case SDL_EVENT_GAMEPAD_ADDED: return connect(event.gdevice.which);
    case SDL_EVENT_GAMEPAD_REMOVED: return disconnect(event.gdevice.which);
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP: return onPad(event.gbutton.which, fromPadButton(event.gbutton));
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: return onPad(event.gaxis.which, fromPadAxis(event.gaxis));
    default: return std::nullopt;
    }
}

bool Devices::rumble(std::uint8_t pad, double strong, double weak, double seconds) {
    if (pad >= pads_.size() || !pads_[pad].handle) return false;
    const auto scaled = [](double share) { return static_cast<Uint16>(share > 0 ? std::min(share, 1.0) * 0xffff : 0); };
    constexpr double kLongestSeconds = 0xffff / 1000.0; // as in SDL
    return SDL_RumbleGamepad(pads_[pad].handle.get(), scaled(strong), scaled(weak), scaled(seconds / kLongestSeconds));
}

std::optional<Event> Devices::fromFinger(const SDL_TouchFingerEvent& finger, PixelSize size) {
    // A laptop's touchpad has fingers too, but they are nowhere in the window.
    if (SDL_GetTouchDeviceType(finger.touchID) > SDL_TOUCH_DEVICE_DIRECT) return std::nullopt;
    const std::optional id = std::pair(finger.touchID, finger.fingerID);
    const bool lands = finger.type == SDL_EVENT_FINGER_DOWN, moves = finger.type == SDL_EVENT_FINGER_MOTION;
    auto* const place = std::ranges::find(fingers_, lands ? std::nullopt : id);
    if (place == fingers_.end()) return std::nullopt;
    *place = lands || moves ? id : std::nullopt;
    const Kind kind = moves ? Kind::TouchMove : Kind::TouchUp;
    return Event{.kind = lands ? Kind::TouchDown : kind,
                 .x = double{finger.x} * size.width,
                 .y = double{finger.y} * size.height,
                 .index = static_cast<std::uint8_t>(place - fingers_.begin())};
}

std::optional<std::uint8_t> Devices::placeOf(SDL_JoystickID id) const {
    const auto found = std::ranges::find(pads_, id, &Pad::id);
    if (found == pads_.end()) return std::nullopt;
    return static_cast<std::uint8_t>(found - pads_.begin());
}

std::optional<Event> Devices::connect(SDL_JoystickID id) {
    const std::optional<std::uint8_t> place = placeOf(0);
    if (!place || placeOf(id)) return std::nullopt;
    Pad& pad = pads_[*place];
    pad.handle.reset(SDL_OpenGamepad(id));
    if (pad.handle) pad.id = id;
    return onPad(id, Event{.kind = Kind::PadConnect});
}

std::optional<Event> Devices::disconnect(SDL_JoystickID id) {
    const std::optional<Event> event = onPad(id, Event{.kind = Kind::PadDisconnect});
    if (event) pads_[event->pad] = {};
    return event;
}

std::optional<Event> Devices::onPad(SDL_JoystickID id, std::optional<Event> event) const {
    const std::optional<std::uint8_t> place = placeOf(id);
    if (!place || !event) return std::nullopt;
    event->pad = *place;
    return event;
}

} // namespace rondo::platform
