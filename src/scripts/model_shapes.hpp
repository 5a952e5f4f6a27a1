// Colliders and bounds for one mesh of a model, whose outline has them only for the whole.
#pragma once

#include <rondo/assets/model.hpp>
#include <rondo/physics/shapes.hpp>

namespace rondo::scripts {

/// In the mesh's own space. A part takes its finest level of detail that is within its share of the triangles that an
/// outline's surface may have, or else its coarsest.
[[nodiscard]] Result<assets::TriangleMesh> trianglesOf(const assets::Model& model, std::uint32_t mesh);
[[nodiscard]] assets::Bounds boundsOf(std::span<const assets::Point> points);
/// The surface, or the convex hull of its points.
[[nodiscard]] physics::Shape shapeOf(const assets::TriangleMesh& triangles, bool convex, Vec3 scale);

} // namespace rondo::scripts
