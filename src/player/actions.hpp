// Turns the keyboard, the mouse and the first gamepad into a game's actions, axes and look.
#pragma once

#include <rondo/player/controls.hpp>
#include <rondo/world/input.hpp>

#include <array>

namespace rondo::player {

class Actions {
public:
    /// `controls` must outlive this.
    explicit Actions(const Controls& controls) : controls_(controls) {}

    /// The mouse moved while it was turning the view.
    void turn(double dx, double dy);
    /// Fills in the frame's actions, axes and look, from its events and what was held before them.
    void apply(InputFrame& frame);

private:
    using Readings = std::array<double, 32>;

    void follow(const InputEvent& event);
    [[nodiscard]] double valueOf(const Control& control) const;
    [[nodiscard]] bool holds(const Binding& action) const;
    [[nodiscard]] double deflection(const Binding& axis) const;

    const Controls& controls_;
    std::vector<std::string> keys_; ///< Those that are down.
    Readings mouseButtons_{}, mouseMotion_{}, padButtons_{}, padAxes_{};
    std::vector<bool> held_ = std::vector<bool>(controls_.actions.size()), began_ = held_; ///< By action.
};

} // namespace rondo::player
