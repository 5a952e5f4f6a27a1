// Which keys, buttons and sticks stand for a game's actions and axes. A simulation sees only the actions and axes, so
// a change of controls never changes a recorded game.
#pragma once

#include <rondo/core/error.hpp>

namespace rondo::sim {
class Game;
}

namespace rondo::player {

/// One key, button, or direction of a stick, the mouse or a finger.
struct Control {
    enum class Device : std::uint8_t {
        Key,
        MouseButton,
        MouseMotion,
        PadButton,
        PadAxis,
        MouseDrag,
        TouchButton,
        TouchStick,
        TouchDrag
    };

    Device device = Device::Key;
    std::string key;        ///< Or the label of a button on the screen.
    std::uint8_t index = 0; ///< Which button or axis. Off the gamepad, axes are 0, to the right, and 1, down.
    double scale = 1;       ///< What its reading counts for. Negative for the other way.
    double threshold = 0;   ///< A reading nearer to zero than this is zero.

    [[nodiscard]] bool isOfPad() const { return device == Device::PadButton || device == Device::PadAxis; }
    bool operator==(const Control&) const = default;
};

struct Binding {
    std::string name;
    std::vector<Control> controls;
};

struct Controls {
    /// Every action and axis of the game, whether or not it has controls.
    std::vector<Binding> actions, axes;
    std::vector<Control> lookX, lookY;
    bool capturesPointer = false;        ///< Whether a click gives the mouse to the view, until Escape.
    std::optional<std::uint8_t> gamepad; ///< If not the usual one.
    /// For when several share the devices: by player, what is listed as theirs in place of a share of the above.
    std::vector<Controls> players;
};

/// The `inputBindings` of a valid game, and defaults for the actions and axes that those leave out.
[[nodiscard]] Controls readControls(const sim::Game& game, Diagnostics& diagnostics);

/// The controls of each of that many players at one machine. One who is alone has them all.
[[nodiscard]] std::vector<Controls> shareOut(const Controls& controls, std::size_t players);

} // namespace rondo::player
