// The game file's 2D bodies, colliders, tilemaps and gravity, from values that have passed the schema.
#pragma once

#include <rondo/physics/collision2d.hpp>
#include <rondo/sim/game.hpp>

namespace rondo::sim {

/// `world` holds the entities of `scene` and no others. Returns null for a 3D game, where these keys are errors.
[[nodiscard]] std::unique_ptr<physics::Collision2d> buildCollision2d(const Game& game, const Json& scene, World& world,
                                                                     Diagnostics& diagnostics);

} // namespace rondo::sim
