// The controls that an action or an axis has by its name alone.
#pragma once

#include <rondo/player/controls.hpp>

namespace rondo::player {

inline constexpr double kDefaultThreshold = 0.5, kDefaultDeadZone = 0.15;

/// None, for a name that is neither a usual action nor a key.
[[nodiscard]] std::vector<Control> defaultActionControls(std::string_view action);
[[nodiscard]] std::vector<Control> defaultAxisControls(std::string_view axis);
/// The on-screen stick for a direction or a "move" axis, and a button for any other action. None for another axis.
[[nodiscard]] std::optional<Control> defaultTouchControl(std::string_view name, bool isAxis);
/// Those near the arrows, for an action that has them.
[[nodiscard]] std::vector<Control> secondPlayersKeys(std::string_view action);

} // namespace rondo::player
