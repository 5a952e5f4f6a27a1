// A finger, or the mouse's first button, as a stick that appears wherever it is pressed.
#pragma once

#include <rondo/core/math.hpp>
#include <rondo/core/state.hpp>
#include <rondo/world/input.hpp>

#include <utility>

namespace rondo::drift {

/// Plain data.
class TouchStick {
public:
    /// Once a tick.
    void follow(const InputFrame& input, double dt);

    /// Of length 1 at the stick's rim, and more beyond it. Down is positive.
    [[nodiscard]] Vec3 drag() const;
    [[nodiscard]] bool isHeld() const { return isHeld_; }
    [[nodiscard]] bool isSliding() const { return isHeld_ && hasSlid_; }
    /// A tap waits until it is taken, or until the next press.
    [[nodiscard]] bool takeTap() { return std::exchange(hasTap_, false); }

    void describe(Visitor& visitor) const;

private:
    Vec3 start_, offset_;
    std::uint64_t ticksHeld_ = 0;
    std::optional<std::uint8_t> finger_; ///< None for the mouse.
    bool isHeld_ = false, hasSlid_ = false, hasTap_ = false;
};

} // namespace rondo::drift
