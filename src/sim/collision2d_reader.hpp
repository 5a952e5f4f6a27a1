// The game file's 2D bodies, colliders, tilemaps and gravity, from values that have passed the schema.
#pragma once

#include <rondo/physics/collision2d.hpp>
#include <rondo/sim/game.hpp>

namespace rondo::sim {

/// `entities` are those of `scene`. `collision` is null in a 3D game, where these keys are errors.
void buildCollision2d(const Game& game, const Json& scene, std::span<const Entity> entities, World& world,
                      physics::Collision2d* collision, Diagnostics& diagnostics);

} // namespace rondo::sim
