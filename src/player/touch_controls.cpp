#include "touch_controls.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::player {
namespace {

// As shares of the view's shorter side.
constexpr double kStickRadius = 0.12, kKnobRadius = 0.05, kStickInset = 0.22;
constexpr double kButtonRadius = 0.075, kButtonSpacing = 0.18, kButtonInset = 0.14;
/// A thumb need not be exact.
constexpr double kButtonReach = kButtonSpacing / 2;
constexpr std::size_t kButtonsInRow = 2;

} // namespace

TouchControls::TouchControls(const Controls& controls) {
    for (const auto* bindings : {&controls.actions, &controls.axes}) {
        for (const Binding& binding : *bindings) {
            for (const Control& control : binding.controls) {
                hasStick_ = hasStick_ || control.device == Control::Device::TouchStick;
                if (control.device == Control::Device::TouchButton && !std::ranges::contains(buttons_, control.key))
                    buttons_.push_back(control.key);
            }
        }
    }
}

TouchLayout::Circle TouchControls::placeOfButton(std::size_t button) const {
    const auto inset = [this](std::size_t place) {
        return (kButtonInset + kButtonSpacing * static_cast<double>(place)) * unit();
    };
    return {width_ - inset(button % kButtonsInRow), height_ - inset(button / kButtonsInRow), kButtonRadius * unit()};
}

const TouchControls::Finger* TouchControls::stickFinger() const {
    const auto* found = std::ranges::find(fingers_, Job::Stick, &Finger::job);
    return found == fingers_.end() ? nullptr : found;
}

TouchControls::Finger TouchControls::land(double x, double y) const {
    for (std::size_t button = 0; button < buttons_.size(); button++) {
        const TouchLayout::Circle circle = placeOfButton(button);
        if (std::hypot(x - circle.x, y - circle.y) <= kButtonReach * unit()) return {Job::Button, button};
    }
    return {hasStick_ && x < width_ / 2 && !stickFinger() ? Job::Stick : Job::Free, 0, x, y, x, y};
}

void TouchControls::follow(const InputEvent& event) {
    using enum InputEvent::Kind;
    if (event.kind == KeyDown || event.kind == PadButton) layout_.visible = false;
    if (event.kind == Resize) {
        width_ = event.x;
        height_ = event.y;
    }
    if (event.index >= fingers_.size()) return;
    Finger& finger = fingers_[event.index];
    if (event.kind == TouchDown) {
        layout_.visible = true;
        finger = land(event.x, event.y);
    } else if (event.kind == TouchMove) {
        if (finger.job == Job::Free) drag_ = {drag_[0] + event.x - finger.x, drag_[1] + event.y - finger.y};
        finger.x = event.x;
        finger.y = event.y;
    } else if (event.kind == TouchUp) {
        finger = {};
    }
}

std::array<double, 2> TouchControls::stick() const {
    const Finger* finger = stickFinger();
    if (!finger) return {};
    const double x = finger->x - finger->startX, y = finger->y - finger->startY;
    const double rim = std::max(kStickRadius * unit(), std::hypot(x, y));
    return {x / rim, y / rim};
}

bool TouchControls::holds(std::string_view button) const {
    return std::ranges::any_of(
        fingers_, [&](const Finger& finger) { return finger.job == Job::Button && buttons_[finger.button] == button; });
}

bool TouchControls::isFree(std::uint8_t finger) const {
    return finger < fingers_.size() && fingers_[finger].job == Job::Free;
}

const TouchLayout& TouchControls::layout() {
    layout_.circles.clear();
    if (!layout_.visible) return layout_;
    if (hasStick_) {
        const Finger* finger = stickFinger();
        const double x = finger ? finger->startX : kStickInset * unit();
        const double y = finger ? finger->startY : height_ - kStickInset * unit();
        const double radius = kStickRadius * unit();
        const auto [across, down] = stick();
        layout_.circles.push_back({x, y, radius});
        layout_.circles.push_back({x + across * radius, y + down * radius, kKnobRadius * unit(), finger != nullptr});
    }
    for (std::size_t button = 0; button < buttons_.size(); button++) {
        TouchLayout::Circle& circle = layout_.circles.emplace_back(placeOfButton(button));
        circle.held = holds(buttons_[button]);
        circle.label = buttons_[button];
    }
    return layout_;
}

} // namespace rondo::player
