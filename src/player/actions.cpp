#include "actions.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::player {
namespace {

enum class Control : std::uint8_t { Left, Right, Forward, Back, Jump };

struct Binding {
    Control control;
    std::string_view key;
    int padButton = -1;
};

constexpr Binding kBindings[] = {
    {Control::Left, "KeyA"},    {Control::Left, "ArrowLeft"},   {Control::Left, {}, 14},
    {Control::Right, "KeyD"},   {Control::Right, "ArrowRight"}, {Control::Right, {}, 15},
    {Control::Forward, "KeyW"}, {Control::Forward, "ArrowUp"},  {Control::Forward, {}, 12},
    {Control::Back, "KeyS"},    {Control::Back, "ArrowDown"},   {Control::Back, {}, 13},
    {Control::Jump, "Space"},   {Control::Jump, {}, 0},
};

constexpr double kDeadZone = 0.2;

} // namespace

void Actions::follow(const InputEvent& event) {
    using enum InputEvent::Kind;
    const bool isKey = event.kind == KeyDown || event.kind == KeyUp;
    if (!isKey && event.pad != 0) return;
    if (event.kind == PadDisconnect) stick_ = {};
    if (event.kind == PadAxis && event.index < stick_.size())
        stick_[event.index] = std::abs(event.value) < kDeadZone ? 0 : event.value;

    for (std::size_t i = 0; i < std::size(kBindings); i++) {
        const Binding& binding = kBindings[i];
        if (isKey && !binding.key.empty() && binding.key == event.code) held_[i] = event.kind == KeyDown;
        if (event.kind == PadButton && binding.padButton == event.index) held_[i] = event.value > 0.5;
        if (event.kind == PadDisconnect && binding.key.empty()) held_[i] = false;
    }
}

void Actions::apply(InputFrame& frame) {
    const auto holds = [this](Control control) {
        for (std::size_t i = 0; i < std::size(kBindings); i++)
            if (held_[i] && kBindings[i].control == control) return true;
        return false;
    };
    frame.pressed.clear();
    frame.justPressed.clear();
    frame.axes.clear();

    bool jumped = false;
    for (const InputEvent& event : frame.events) {
        const bool before = holds(Control::Jump);
        follow(event);
        jumped = jumped || (!before && holds(Control::Jump));
    }
    if (jumped) frame.justPressed.emplace_back("jump");
    if (jumped || holds(Control::Jump)) frame.pressed.emplace_back("jump");

    const auto addAxis = [&](const char* name, double stick, Control negative, Control positive) {
        const double value = std::clamp(stick + holds(positive) - holds(negative), -1.0, 1.0);
        if (value != 0) frame.axes.push_back({name, value});
    };
    addAxis("moveX", stick_[0], Control::Left, Control::Right);
    addAxis("moveZ", stick_[1], Control::Forward, Control::Back);
}

} // namespace rondo::player
