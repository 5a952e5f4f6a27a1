// Turns what the devices do into one player's actions, axes and look.
#pragma once

#include "touch_controls.hpp"

namespace rondo::player {

class Actions {
public:
    explicit Actions(Controls controls) : controls_(std::move(controls)) {}

    [[nodiscard]] const Controls& controls() const { return controls_; }
    /// To other keys and buttons for the same names.
    void rebind(Controls controls);
    [[nodiscard]] TouchControls& touch() { return touch_; }
    /// Whether the gamepad has been used since the keyboard was.
    [[nodiscard]] bool prefersPad() const { return prefersPad_; }
    void preferPad(bool prefers) { prefersPad_ = prefers; }

    void follow(const InputEvent& event);
    /// The mouse moved while it was captured, or else with a button down.
    void turn(double dx, double dy, bool captured);
    /// Fills in the frame's actions, axes and look: what is held now, and what happened since the last call.
    void take(InputFrame& frame);

private:
    using Readings = std::array<double, 32>;
    struct Action {
        bool held = false, began = false;
    };
    struct Axis {
        bool isPushed = false;
        double tap = 0; ///< -1 or 1, if it has gone all the way from rest since the last frame.
    };

    /// Brings the actions and axes up to date with the controls. Returns whether any action began.
    bool notice();
    [[nodiscard]] double valueOf(const Control& control) const;
    [[nodiscard]] double deflection(const Binding& axis) const;

    Controls controls_;
    TouchControls touch_{controls_};
    std::vector<std::string> keys_; ///< Those that are down.
    Readings mouseButtons_{}, padButtons_{}, padAxes_{};
    std::array<double, 2> mouseMotion_{}, mouseDrag_{};
    std::vector<Action> actions_ = std::vector<Action>(controls_.actions.size());
    std::vector<Axis> axes_ = std::vector<Axis>(controls_.axes.size());
    bool prefersPad_ = false;
};

} // namespace rondo::player
