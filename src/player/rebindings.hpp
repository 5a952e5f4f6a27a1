// The controls that a player has chosen in place of a game's, and the file that keeps them.
//
//     {"alone": {"jump": ["KeyK", "Button3"], "moveX-": ["KeyQ"]}, "player1": {"fire": ["Mouse2", "Axis3+"]}}
#pragma once

#include <rondo/player/controls.hpp>

#include <map>

namespace rondo::player {

/// What can be rebound: each action, and each half of an axis, as "moveX-" and "moveX+".
[[nodiscard]] std::vector<std::string> rebindableNames(const Controls& controls);
/// "Space", "Right mouse", "LB": its first control on the gamepad or off it, else its first on the other. May be empty.
[[nodiscard]] std::string labelOf(const Controls& controls, std::string_view name, bool onPad);

/// A choice replaces the controls of one name on the gamepad, or those on the keyboard and the mouse. Each `seat` has
/// its own.
class Rebindings {
public:
    /// Kept in memory alone.
    Rebindings() = default;
    /// Reads the file, if there is one. Whatever is wrong with it is a warning.
    Rebindings(std::string path, const Controls& controls, Diagnostics& diagnostics);

    /// "alone", else "player0" and so on, since players who share a keyboard need other keys.
    [[nodiscard]] static std::string seatOf(std::size_t player, std::size_t count);

    void applyTo(Controls& controls, const std::string& seat) const;
    /// These two also write the file.
    Status choose(const std::string& seat, const std::string& name, const Control& control);
    Status forget(const std::string& seat);

private:
    Status write();

    std::string path_;
    bool isFaulty_ = false; ///< The file has something that writing it would lose.
    std::map<std::string, std::map<std::string, std::vector<Control>>> seats_;
};

} // namespace rondo::player
