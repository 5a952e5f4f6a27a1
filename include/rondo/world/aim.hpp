// Where in the world a player is pointing.
#pragma once

#include <rondo/world/input.hpp>
#include <rondo/world/world.hpp>

namespace rondo {

/// The point under the player's pointer on the level plane at `height`; but through a flat camera that looks along Z,
/// as in a 2D game, on the plane z = 0. Nothing without a pointer or a camera, or above the horizon.
[[nodiscard]] std::optional<Vec3> findAim(const World& world, const InputFrame& everyone, std::size_t player,
                                          double height = 0);

} // namespace rondo
