// A scene as its game file has it, with no rules, in a world of its own.
#pragma once

#include <rondo/assets/shelf.hpp>
#include <rondo/physics/collision2d.hpp>
#include <rondo/physics/entity_bodies.hpp>
#include <rondo/sim/game.hpp>
#include <rondo/world/world.hpp>

namespace rondo::sim {

struct SceneCopy {
    /// `live` is the world that plays it, whose components the copy gets. The scene has passed loading.
    SceneCopy(Game& game, assets::Shelf& shelf, const Json& scene, const World& live);

    World world;
    physics::Bodies bodies;
    std::unique_ptr<physics::Collision2d> collision2d; ///< Null in a 3D game.
};

} // namespace rondo::sim
