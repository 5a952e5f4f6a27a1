// The controls that an action or an axis has by its name alone.
#pragma once

#include <rondo/player/controls.hpp>

namespace rondo::player {

inline constexpr double kDefaultThreshold = 0.5, kDefaultDeadZone = 0.15;

/// None, for a name that is neither a usual action nor a key.
[[nodiscard]] std::vector<Control> defaultActionControls(std::string_view action);
[[nodiscard]] std::vector<Control> defaultAxisControls(std::string_view axis);

} // namespace rondo::player
