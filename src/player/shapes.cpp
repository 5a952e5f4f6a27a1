#include "shapes.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::player {
namespace {

/// The sides of a round shape at each level of detail: from a speck of a few pixels to one that fills the picture.
constexpr int kSegments[] = {4, 6, 8, 12, 20, 32, 64};

render::MeshData build(Shape shape, double slenderness, int segments) {
    render::MeshBuilder builder;
    builder.segments(segments).place({.scale = {1, 1 / slenderness, 1}});
    switch (shape) {
    case Shape::Box: builder.box(); break;
    case Shape::Sphere: builder.sphere(); break;
    case Shape::Capsule: builder.capsule(0.5, slenderness); break;
    case Shape::Cylinder: builder.cylinder(); break;
    case Shape::Cone: builder.cone(); break;
    case Shape::Plane: builder.plane(); break;
    }
    return builder.build();
}

} // namespace

int Shapes::stretchOf(const Primitive& capsule) {
    const float slenderness = std::abs(capsule.height) / std::max(std::abs(capsule.width), std::abs(capsule.depth));
    if (!(slenderness > 1)) return 0;
    return static_cast<int>(std::lround(std::min<float>(std::log2(slenderness) * kStretchesPerDoubling, kMostStretch)));
}

render::Mesh Shapes::make(Shape shape, int stretch) {
    const double slenderness = std::exp2(static_cast<double>(stretch) / kStretchesPerDoubling);
    std::vector<render::MeshData> levels;
    for (const int segments : kSegments) {
        levels.push_back(build(shape, slenderness, segments));
        if (levels.back().deviation == 0) break; // it has no curves
    }
    Result<render::Mesh> mesh = renderer_.createMesh(levels);
    if (!mesh) status_ = std::unexpected(mesh.error());
    return mesh.value_or(nullptr);
}

} // namespace rondo::player
