// Triangle meshes, put together from simple shapes.
//
//     MeshData mushroom = MeshBuilder()
//                             .cylinder(0.2, 1)
//                             .color(Color::hex(0xd8402f)).place({.position = {0, 0.7, 0}}).cone(0.6, 0.4)
//                             .build();
#pragma once

#include <rondo/assets/geometry.hpp>
#include <rondo/core/color.hpp>
#include <rondo/core/math.hpp>

#include <vector>

namespace rondo::render {

using assets::Vertex;

struct MeshData {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices; ///< Three a triangle, anticlockwise seen from outside.
    /// How far its outline strays from that of the shape it stands for. Levels of detail are chosen by this.
    double deviation = 0;
};

/// Each shape is centred on the origin, with its axis along Y, until `place` says otherwise. A texture covers each
/// flat face once, and wraps once around a curved one.
class MeshBuilder {
public:
    static constexpr int kMinSegments = 3, kMaxSegments = 512;

    /// Colours the shapes that follow.
    MeshBuilder& color(Color color);
    /// Scales, turns and moves the shapes that follow.
    MeshBuilder& place(const Transform& transform);
    /// How many sides the round shapes that follow have; 48 at first.
    MeshBuilder& segments(int count);

    MeshBuilder& box(Vec3 size = {1, 1, 1});
    /// Faces up, and cannot be seen from below.
    MeshBuilder& plane(double width = 1, double depth = 1);
    MeshBuilder& sphere(double radius = 0.5);
    /// `height` includes both caps.
    MeshBuilder& capsule(double radius = 0.5, double height = 2);
    MeshBuilder& cylinder(double radius = 0.5, double height = 1);
    /// Points up.
    MeshBuilder& cone(double radius = 0.5, double height = 1);
    /// A ring that lies flat. `radius` reaches the middle of its tube.
    MeshBuilder& torus(double radius = 0.35, double tubeRadius = 0.15);
    /// One flat face, whose corners run anticlockwise seen from outside.
    MeshBuilder& triangle(Vec3 a, Vec3 b, Vec3 c);

    [[nodiscard]] MeshData build() const { return mesh_; }

private:
    struct Ring;

    std::uint32_t addVertex(Vec3 position, Vec3 normal, double u, double v);
    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
    void addRectangle(Vec3 centre, Vec3 halfRight, Vec3 halfUp, Vec3 normal);
    /// Joins rings about the Y axis, given from the top down, into one smooth surface.
    void revolve(std::span<const Ring> rings);

    MeshData mesh_;
    Vertex paint_;
    Transform place_;
    int segments_ = 48;
};

} // namespace rondo::render
