// A stick and buttons on a touch screen, and dragging on the rest of it.
#pragma once

#include <rondo/player/controls.hpp>
#include <rondo/player/touch_layout.hpp>
#include <rondo/world/input.hpp>

#include <array>

namespace rondo::player {

/// The stick appears wherever a finger lands on the left of the view. The buttons are in its bottom right corner.
class TouchControls {
public:
    /// It has those that `controls` mention.
    explicit TouchControls(const Controls& controls);

    void follow(const InputEvent& event);

    /// Across and down, within a circle of radius 1.
    [[nodiscard]] std::array<double, 2> stick() const;
    [[nodiscard]] bool holds(std::string_view button) const;
    /// How far the fingers that are on no control have moved, in pixels, since `forgetDrag`.
    [[nodiscard]] std::array<double, 2> drag() const { return drag_; }
    void forgetDrag() { drag_ = {}; }
    /// Whether this finger is down, and on no control.
    [[nodiscard]] bool isFree(std::uint8_t finger) const;

    /// Valid until the next call.
    [[nodiscard]] const TouchLayout& layout();

private:
    enum class Job : std::uint8_t { Lifted, Free, Stick, Button };
    struct Finger {
        Job job = Job::Lifted;
        std::size_t button = 0;
        double startX = 0, startY = 0, x = 0, y = 0;
    };

    /// Sizes go by the view's shorter side.
    [[nodiscard]] double unit() const { return std::min(width_, height_); }
    [[nodiscard]] TouchLayout::Circle placeOfButton(std::size_t button) const;
    [[nodiscard]] const Finger* stickFinger() const;
    [[nodiscard]] Finger land(double x, double y) const;

    bool hasStick_ = false;
    std::vector<std::string> buttons_; ///< Their labels.
    std::array<Finger, 10> fingers_;
    std::array<double, 2> drag_{};
    double width_ = 1280, height_ = 720;
    TouchLayout layout_;
};

} // namespace rondo::player
