// The fixed-step loop's arithmetic. It reads no clock: the caller says how much time has passed.
#pragma once

#include <algorithm>

namespace rondo {

/// Turns display frames of any length into whole ticks.
///
///     for (int due = step.advance(frameSeconds); due > 0; due--) simulate(step.dt());
///     render(step.alpha());
class FixedStep {
public:
    /// A longer frame counts as this long, so that a stall does not start a spiral of catching up.
    static constexpr double kLongestFrame = 0.25;

    explicit FixedStep(double ticksPerSecond = 60) : rate_(ticksPerSecond) {}

    /// How many ticks are due after a frame that took `seconds`.
    [[nodiscard]] int advance(double seconds) {
        if (seconds > 0) pending_ += std::min(seconds, kLongestFrame) * rate_;
        const int due = static_cast<int>(pending_);
        pending_ -= due;
        return due;
    }

    [[nodiscard]] double dt() const { return 1 / rate_; }
    /// How far to draw between the last two ticks, in [0, 1).
    [[nodiscard]] double alpha() const { return pending_; }

private:
    double rate_;
    double pending_ = 0; ///< In ticks.
};

} // namespace rondo
