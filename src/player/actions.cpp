#include "actions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rondo::player {

void Actions::rebind(Controls controls) {
    controls_ = std::move(controls);
    notice();
}

void Actions::turn(double dx, double dy, bool captured) {
    std::array<double, 2>& motion = captured ? mouseMotion_ : mouseDrag_;
    motion = {motion[0] + dx, motion[1] + dy};
}

void Actions::follow(const InputEvent& event) {
    using enum InputEvent::Kind;
    const bool isOfPad = event.kind == PadButton || event.kind == PadAxis || event.kind == PadDisconnect;
    if ((isOfPad && event.pad != controls_.gamepad.value_or(0)) || event.index >= Readings().size()) return;
    switch (event.kind) {
    case KeyDown: keys_.push_back(event.code); break;
    case KeyUp: std::erase(keys_, event.code); break;
    case PointerDown: mouseButtons_[event.index] = 1; break;
    case PointerUp: mouseButtons_[event.index] = 0; break;
    case PadButton: padButtons_[event.index] = event.value; break;
    case PadAxis: padAxes_[event.index] = event.value; break;
    case PadDisconnect: padButtons_ = padAxes_ = {}; break;
    default: break;
    }
    touch_.follow(event);
    // Event by event, so that a tap that is over before the tick still counts.
    if (notice()) prefersPad_ = isOfPad;
}

bool Actions::notice() {
    const auto isDown = [this](const Control& control) { return valueOf(control) > 0; };
    bool anyBegan = false;
    for (std::size_t i = 0; i < actions_.size(); i++) {
        Action& action = actions_[i];
        const bool held = std::ranges::any_of(controls_.actions[i].controls, isDown);
        if (held && !action.held) anyBegan = action.began = true;
        action.held = held;
    }
    for (std::size_t i = 0; i < axes_.size(); i++) {
        const double value = deflection(controls_.axes[i]);
        if (!std::exchange(axes_[i].isPushed, value != 0) && std::abs(value) == 1) axes_[i].tap = value;
    }
    return anyBegan;
}

double Actions::valueOf(const Control& control) const {
    const double reading = [&] {
        switch (control.device) {
        case Control::Device::Key: return std::ranges::contains(keys_, control.key) ? 1.0 : 0.0;
        case Control::Device::MouseButton: return mouseButtons_[control.index];
        case Control::Device::MouseMotion: return mouseMotion_[control.index];
        case Control::Device::PadButton: return padButtons_[control.index];
        case Control::Device::PadAxis: return padAxes_[control.index];
        case Control::Device::MouseDrag: return mouseDrag_[control.index];
        case Control::Device::TouchButton: return touch_.holds(control.key) ? 1.0 : 0.0;
        case Control::Device::TouchStick: return touch_.stick()[control.index];
        case Control::Device::TouchDrag: return touch_.drag()[control.index];
        }
        std::unreachable();
    }();
    return std::abs(reading) < control.threshold ? 0 : reading * control.scale;
}

/// The strongest push each way, so that two keys for left do not outweigh one for right.
double Actions::deflection(const Binding& axis) const {
    double least = 0, most = 0;
    for (const Control& control : axis.controls) {
        least = std::min(least, valueOf(control));
        most = std::max(most, valueOf(control));
    }
    return std::clamp(least + most, -1.0, 1.0);
}

void Actions::take(InputFrame& frame) {
    frame.pressed.clear();
    frame.justPressed.clear();
    for (std::size_t i = 0; i < actions_.size(); i++) {
        const bool began = std::exchange(actions_[i].began, false);
        if (began || actions_[i].held) frame.pressed.push_back(controls_.actions[i].name);
        if (began) frame.justPressed.push_back(controls_.actions[i].name);
    }

    frame.axes.clear();
    for (std::size_t i = 0; i < axes_.size(); i++) {
        const double tap = std::exchange(axes_[i].tap, 0),
                     value = axes_[i].isPushed ? deflection(controls_.axes[i]) : tap;
        if (value != 0) frame.axes.push_back({controls_.axes[i].name, value});
    }

    frame.lookX = frame.lookY = 0;
    for (const Control& control : controls_.lookX) frame.lookX += valueOf(control);
    for (const Control& control : controls_.lookY) frame.lookY += valueOf(control);
    mouseMotion_ = mouseDrag_ = {};
    touch_.forgetDrag();
}

} // namespace rondo::player
