#pragma once

#include <rondo/world/world.hpp>

namespace rondo {

/// The active, enabled camera of the highest priority: the scene's chosen one, else the earliest. None if there is
/// none.
[[nodiscard]] Entity findCamera(const World& world);

} // namespace rondo
