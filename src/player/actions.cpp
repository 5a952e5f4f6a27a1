#include "actions.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rondo::player {

void Actions::turn(double dx, double dy) {
    mouseMotion_[0] += dx;
    mouseMotion_[1] += dy;
}

void Actions::follow(const InputEvent& event) {
    using enum InputEvent::Kind;
    if (event.pad != 0 || event.index >= Readings().size()) return;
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
}

double Actions::valueOf(const Control& control) const {
    const double reading = [&] {
        switch (control.device) {
        case Control::Device::Key: return std::ranges::contains(keys_, control.key) ? 1.0 : 0.0;
        case Control::Device::MouseButton: return mouseButtons_[control.index];
        case Control::Device::MouseMotion: return mouseMotion_[control.index];
        case Control::Device::PadButton: return padButtons_[control.index];
        case Control::Device::PadAxis: return padAxes_[control.index];
        }
        std::unreachable();
    }();
    return std::abs(reading) < control.threshold ? 0 : reading * control.scale;
}

bool Actions::holds(const Binding& action) const {
    return std::ranges::any_of(action.controls, [this](const Control& control) { return valueOf(control) > 0; });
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

void Actions::apply(InputFrame& frame) {
    // Event by event, so that a tap that is over before the tick still counts.
    began_.assign(began_.size(), false);
    for (const InputEvent& event : frame.events) {
        follow(event);
        for (std::size_t i = 0; i < held_.size(); i++) {
            const bool held = holds(controls_.actions[i]);
            began_[i] = began_[i] || (held && !held_[i]);
            held_[i] = held;
        }
    }

    frame.pressed.clear();
    frame.justPressed.clear();
    for (std::size_t i = 0; i < held_.size(); i++) {
        if (began_[i] || held_[i]) frame.pressed.push_back(controls_.actions[i].name);
        if (began_[i]) frame.justPressed.push_back(controls_.actions[i].name);
    }

    frame.axes.clear();
    for (const Binding& axis : controls_.axes)
        if (const double value = deflection(axis); value != 0) frame.axes.push_back({axis.name, value});

    frame.lookX = frame.lookY = 0;
    for (const Control& control : controls_.lookX) frame.lookX += valueOf(control);
    for (const Control& control : controls_.lookY) frame.lookY += valueOf(control);
    mouseMotion_ = {};
}

} // namespace rondo::player
