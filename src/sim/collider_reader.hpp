// The game file's collider shapes, from values that have passed the schema.
#pragma once

#include <rondo/assets/shelf.hpp>
#include <rondo/physics/shapes.hpp>
#include <rondo/sim/game.hpp>
#include <rondo/world/appearance.hpp>

namespace rondo::sim {

/// The entity that a collider is for.
struct ColliderOwner {
    Primitive primitive;         ///< Its own, or one of the size that a collider has by default.
    const Json* model = nullptr; ///< Its `model`.
    bool hasPrimitive = false, isStatic = false, walks = false;
};

/// A `collider3d` or one of its parts. The kind and sizes that it leaves out are those of what its owner shows.
/// An error's message begins with the key at fault. The sizes have yet to pass `physics::validate`.
[[nodiscard]] Result<physics::Shape> readShape(Game& game, assets::Shelf& shelf, const Json& json,
                                               const ColliderOwner& owner);

} // namespace rondo::sim
