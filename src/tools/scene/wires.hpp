// Shapes as lines in the world, and painting those over the picture.
#pragma once

#include "scene/lens.hpp"

#include <rondo/assets/outline.hpp>
#include <rondo/physics/shapes.hpp>
#include <rondo/render/renderer.hpp>
#include <rondo/world/outbox.hpp>

namespace rondo::tools {

/// Appends lines of one colour, in one frame of reference, until the list has `kMostLines`.
class Pen {
public:
    static constexpr std::size_t kMostLines = 100'000;

    /// `color` is `0xRRGGBBAA`.
    Pen(std::vector<DebugLine>& lines, const Affine& place, std::uint32_t color)
        : lines_(lines), place_(place), color_(color) {}

    void line(Vec3 from, Vec3 to) const;
    /// One with no depth is a rectangle.
    void box(const assets::Bounds& bounds) const;
    void shape(const physics::Shape& shape) const;

private:
    /// From `centre + first` towards `centre + second`, which is a quarter of a turn.
    void arc(Vec3 centre, Vec3 first, Vec3 second, int quarters = 4) const;
    /// Two rings about Y, and four lines between them.
    void barrel(double lowRadius, double highRadius, double halfHeight) const;

    void draw(const physics::Box& solid) const { box({-solid.halfExtents, solid.halfExtents}); }
    void draw(const physics::Sphere& sphere) const;
    void draw(const physics::Capsule& capsule) const;
    void draw(const physics::Cylinder& solid) const { barrel(solid.radius, solid.radius, solid.halfHeight); }
    void draw(const physics::Cone& cone) const { barrel(cone.radius, 0, cone.halfHeight); }
    void draw(const physics::ConvexHull& hull) const;
    void draw(const physics::TriangleMesh& mesh) const;
    void draw(const physics::Compound& compound) const;

    std::vector<DebugLine>& lines_;
    Affine place_;
    std::uint32_t color_;
};

/// With soft edges, over everything. `scratch` is kept for its memory.
void paintLines(std::span<const DebugLine> lines, const Lens& lens, render::Renderer& renderer,
                std::vector<render::OverlayVertex>& scratch);

} // namespace rondo::tools
