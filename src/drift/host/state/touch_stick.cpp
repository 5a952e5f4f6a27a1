#include "host/state/touch_stick.hpp"

namespace rondo::drift {
namespace {

constexpr double kRimPixels = 64, kSlidePixels = 12, kTapSeconds = 0.25;

} // namespace

void TouchStick::follow(const InputFrame& input, double dt) {
    using enum InputEvent::Kind;
    if (isHeld_) ticksHeld_++;
    for (const InputEvent& event : input.events) {
        const bool isRelease =
            finger_ ? event.kind == TouchUp && event.index == finger_ : event.kind == PointerUp && event.index == 0;
        const bool isMove = finger_ ? event.kind == TouchMove && event.index == finger_ : event.kind == PointerMove;
        if ((event.kind == PointerDown && event.index == 0) || (event.kind == TouchDown && !isHeld_)) {
            *this = {};
            if (event.kind == TouchDown) finger_ = event.index;
            start_ = {event.x, event.y};
            isHeld_ = true;
        } else if (isHeld_ && (isMove || isRelease)) {
            offset_ = Vec3{event.x, event.y} - start_;
            hasSlid_ = hasSlid_ || length(offset_) > kSlidePixels;
            if (!isRelease) continue;
            const bool isTap = !hasSlid_ && static_cast<double>(ticksHeld_) * dt <= kTapSeconds;
            *this = {};
            hasTap_ = isTap;
        }
    }
}

Vec3 TouchStick::drag() const {
    return offset_ / kRimPixels;
}

void TouchStick::describe(Visitor& visitor) const {
    visitor.number("startX", start_.x);
    visitor.number("startY", start_.y);
    visitor.number("offsetX", offset_.x);
    visitor.number("offsetY", offset_.y);
    visitor.unsignedInteger("ticksHeld", ticksHeld_);
    if (finger_) visitor.unsignedInteger("finger", *finger_);
    visitor.boolean("held", isHeld_);
    visitor.boolean("slid", hasSlid_);
    visitor.boolean("tap", hasTap_);
}

} // namespace rondo::drift
