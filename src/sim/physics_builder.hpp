#pragma once

#include <rondo/assets/shelf.hpp>
#include <rondo/physics/entity_bodies.hpp>
#include <rondo/sim/game.hpp>

namespace rondo::sim {

/// Gives a scene's entities, which `buildScene` has made, their 3D bodies, colliders, characters and joints.
void buildPhysics(Game& game, assets::Shelf& shelf, const Json& scene, std::span<const Entity> entities, World& world,
                  physics::Bodies& bodies, Diagnostics& diagnostics);

} // namespace rondo::sim
