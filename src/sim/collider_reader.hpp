// The game file's collider shapes, from values that have passed the schema.
#pragma once

#include <rondo/physics/shapes.hpp>
#include <rondo/sim/game.hpp>
#include <rondo/world/appearance.hpp>

namespace rondo::sim {

/// A `collider3d` or one of its parts. The kind and sizes that it leaves out are those of `primitive`.
/// An error's message begins with the key at fault. The sizes have yet to pass `physics::validate`.
[[nodiscard]] Result<physics::Shape> readShape(Game& game, const Json& json, const Primitive& primitive);

} // namespace rondo::sim
