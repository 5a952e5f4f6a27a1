#include "default_controls.hpp"

#include <rondo/platform/window.hpp>

#include <algorithm>
#include <array>

namespace rondo::player {
namespace {

using enum Control::Device;

struct UsualAction {
    std::string_view name;
    std::array<std::string_view, 2> keys;
    int padButton = -1, mouseButton = -1;
    int padAxis = -1;
    double towards = 1;
    std::array<std::string_view, 2> secondKeys;
};

constexpr UsualAction kUsualActions[] = {
    {.name = "left", .keys = {"KeyA", "ArrowLeft"}, .padButton = 14, .padAxis = 0, .towards = -1},
    {.name = "right", .keys = {"KeyD", "ArrowRight"}, .padButton = 15, .padAxis = 0},
    {.name = "up", .keys = {"KeyW", "ArrowUp"}, .padButton = 12, .padAxis = 1, .towards = -1},
    {.name = "down", .keys = {"KeyS", "ArrowDown"}, .padButton = 13, .padAxis = 1},
    {.name = "jump", .keys = {"Space"}, .padButton = 0, .secondKeys = {"ShiftRight", "Numpad0"}},
    {.name = "space", .keys = {"Space"}, .padButton = 0, .secondKeys = {"ShiftRight", "Numpad0"}},
    {.name = "fire", .keys = {"KeyF"}, .padButton = 7, .mouseButton = 0, .secondKeys = {"Slash", "ControlRight"}},
    {.name = "respawn", .keys = {"KeyR"}, .padButton = 8},
    {.name = "start", .keys = {"Enter"}, .padButton = 9},
    {.name = "pause", .keys = {"KeyP"}, .padButton = 9},
};

struct UsualAxis {
    std::string_view name;
    std::uint8_t padAxis = 0;
    double towards = 1;                  ///< What the stick's right or down counts for.
    std::string_view negative, positive; ///< The actions whose keys and buttons it has.
};

constexpr UsualAxis kUsualAxes[] = {{"moveX", 0, 1, "left", "right"},
                                    {"moveY", 1, -1, "down", "up"},
                                    {"moveZ", 1, 1, "up", "down"},
                                    {"aimX", 2, 1},
                                    {"aimY", 3, -1},
                                    {"aimZ", 3, 1}};

constexpr std::pair<std::string_view, std::string_view> kPunctuation[] = {
    {"-", "Minus"},      {"=", "Equal"},  {"[", "BracketLeft"}, {"]", "BracketRight"},
    {"\\", "Backslash"}, {"/", "Slash"},  {";", "Semicolon"},   {"'", "Quote"},
    {",", "Comma"},      {".", "Period"}, {"`", "Backquote"}};

bool equalInAnyCase(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

/// "e" names KeyE, "1" Digit1, "shift" both Shift keys, and "-" Minus.
bool namesKey(const std::string& name, std::string_view key) {
    const auto is = [key](const std::string& spelling) { return equalInAnyCase(spelling, key); };
    return is(name) || is("Key" + name) || is("Digit" + name) || is(name + "Left") || is(name + "Right") ||
           (is("Numpad" + name) && key == "NumpadEnter") ||
           std::ranges::contains(kPunctuation, std::pair<std::string_view, std::string_view>(name, key));
}

} // namespace

std::vector<Control> defaultActionControls(std::string_view action) {
    std::vector<Control> controls;
    const auto* usual = std::ranges::find(kUsualActions, action, &UsualAction::name);
    if (usual == std::end(kUsualActions)) {
        for (const std::string_view key : platform::keyNames())
            if (namesKey(std::string(action), key)) controls.push_back({.key = std::string(key)});
        return controls;
    }
    for (const std::string_view key : usual->keys)
        if (!key.empty()) controls.push_back({.key = std::string(key)});
    const auto add = [&](Control::Device device, int index, double scale) {
        if (index >= 0) controls.push_back({device, {}, static_cast<std::uint8_t>(index), scale, kDefaultThreshold});
    };
    add(MouseButton, usual->mouseButton, 1);
    add(PadButton, usual->padButton, 1);
    add(PadAxis, usual->padAxis, usual->towards);
    return controls;
}

std::vector<Control> defaultAxisControls(std::string_view axis) {
    const auto* usual = std::ranges::find(kUsualAxes, axis, &UsualAxis::name);
    if (usual == std::end(kUsualAxes)) return {};
    std::vector<Control> controls{{PadAxis, {}, usual->padAxis, usual->towards, kDefaultDeadZone}};
    if (usual->negative.empty()) return controls;
    for (const auto& [action, scale] : {std::pair(usual->negative, -1.0), {usual->positive, 1.0}}) {
        for (Control& control : defaultActionControls(action)) {
            control.scale = scale;
            if (control.device != PadAxis) controls.push_back(std::move(control));
        }
    }
    return controls;
}

std::optional<Control> defaultTouchControl(std::string_view name, bool isAxis) {
    for (const Control& control : isAxis ? defaultAxisControls(name) : defaultActionControls(name))
        if (control.device == PadAxis && control.index < 2) // the left stick
            return Control{TouchStick, {}, control.index, control.scale, control.threshold};
    return isAxis ? std::nullopt : std::optional(Control{TouchButton, std::string(name)});
}

std::vector<Control> secondPlayersKeys(std::string_view action) {
    const auto* usual = std::ranges::find(kUsualActions, action, &UsualAction::name);
    if (usual == std::end(kUsualActions) || usual->secondKeys[0].empty()) return {};
    return {{.key = std::string(usual->secondKeys[0])}, {.key = std::string(usual->secondKeys[1])}};
}

} // namespace rondo::player
