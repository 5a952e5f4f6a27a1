#include "model_shapes.hpp"

#include <algorithm>

namespace rondo::scripts {
namespace {

using namespace assets;

std::span<const std::uint32_t> indicesWithin(const Geometry& part, std::uint64_t mostTriangles) {
    if (part.details.empty()) return part.indices;
    // Any level that fits beats one that does not, and then the nearer to the limit the better.
    const auto rank = [&](const Detail& detail) {
        const std::uint64_t count = detail.indexCount / 3;
        return count <= mostTriangles ? mostTriangles - count : count;
    };
    const Detail best = std::ranges::min(part.details, {}, rank);
    return part.indices.subspan(best.firstIndex, best.indexCount);
}

} // namespace

Result<TriangleMesh> trianglesOf(const Model& model, std::uint32_t mesh) {
    const Mesh& info = model.contents().meshes[mesh];
    const auto parts = std::span(model.contents().parts).subspan(info.firstPart, info.partCount);
    std::uint64_t total = 1;
    for (const PartInfo& part : parts) total += part.triangleCount;

    TriangleMesh triangles;
    Model::Buffer buffer;
    for (std::size_t i = 0; i < parts.size(); i++) {
        const Result<Geometry> part = model.readPart(info.firstPart + i, buffer);
        RONDO_TRY(part);
        std::vector<std::uint32_t> places(part->vertices.size(), kNone);
        const std::uint64_t share = Outline::kMaxSurfaceTriangles * parts[i].triangleCount / total;
        for (const std::uint32_t index : indicesWithin(*part, share)) {
            if (places[index] == kNone) {
                places[index] = static_cast<std::uint32_t>(triangles.points.size());
                triangles.points.push_back(part->vertices[index].position);
            }
            triangles.indices.push_back(places[index]);
        }
    }
    return triangles;
}

Bounds boundsOf(std::span<const Point> points) {
    if (points.empty()) return {};
    Point low = points[0], high = points[0];
    for (const Point& point : points) {
        for (std::size_t axis = 0; axis < point.size(); axis++) {
            low[axis] = std::min(low[axis], point[axis]);
            high[axis] = std::max(high[axis], point[axis]);
        }
    }
    return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

physics::Shape shapeOf(const TriangleMesh& triangles, bool convex, Vec3 scale) {
    const std::size_t stride = convex ? 1 + triangles.points.size() / physics::kMaxHullPoints : 1;
    std::vector<Vec3> points;
    for (std::size_t i = 0; i < triangles.points.size(); i += stride) {
        const auto [x, y, z] = triangles.points[i];
        points.push_back({x * scale.x, y * scale.y, z * scale.z});
    }
    if (convex) return physics::ConvexHull{std::move(points)};
    physics::TriangleMesh mesh{std::move(points), triangles.indices};
    if (scale.x * scale.y * scale.z < 0) std::ranges::reverse(mesh.indices); // a mirror turns it inside out
    return mesh;
}

} // namespace rondo::scripts
