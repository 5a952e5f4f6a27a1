// The shapes of 3D bodies and queries. They are plain values; a world shares equal ones behind the scenes.
//
//     Shape ball = Sphere{0.25};
//     Shape post(Cylinder{.radius = 0.1, .halfHeight = 1}, {0, 1, 0});
//     Shape hammer = Compound{{post, Shape(Box{{0.4, 0.2, 0.2}}, {0, 2, 0})}};
#pragma once

#include <rondo/core/error.hpp>
#include <rondo/core/math.hpp>

#include <concepts>
#include <variant>

namespace rondo::physics {

/// Every radius and half extent lies in this range, and every offset and vertex within the upper bound, in metres.
inline constexpr double kMinShapeSize = 1e-4, kMaxShapeSize = 1e5;
inline constexpr std::size_t kMaxHullPoints = 65'536, kMaxMeshTriangles = 2'000'000, kMaxCompoundParts = 4096;
inline constexpr int kMaxCompoundDepth = 8;

struct Box {
    Vec3 halfExtents{0.5, 0.5, 0.5};
    bool operator==(const Box&) const = default;
};

struct Sphere {
    double radius = 0.5;
    bool operator==(const Sphere&) const = default;
};

/// Along Y. `halfHeight` leaves out the round caps, and may be zero.
struct Capsule {
    double radius = 0.5, halfHeight = 0.5;
    bool operator==(const Capsule&) const = default;
};

/// Along Y.
struct Cylinder {
    double radius = 0.5, halfHeight = 0.5;
    bool operator==(const Cylinder&) const = default;
};

/// Its tip is at +`halfHeight` on Y, and its base at -`halfHeight`.
struct Cone {
    double radius = 0.5, halfHeight = 0.5;
    bool operator==(const Cone&) const = default;
};

/// The smallest convex solid around the points, which must not all lie in one plane.
struct ConvexHull {
    std::vector<Vec3> points;
    bool operator==(const ConvexHull&) const = default;
};

/// A surface with no inside, for static and kinematic bodies. Bodies collide with the side from which a triangle's
/// corners run anticlockwise; queries see both sides. Triangles with no area are skipped.
struct TriangleMesh {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices; ///< Three for each triangle.
    bool operator==(const TriangleMesh&) const = default;
};

struct Shape;

struct Compound {
    std::vector<Shape> parts;
    bool operator==(const Compound& other) const;
};

using Geometry = std::variant<Box, Sphere, Capsule, Cylinder, Cone, ConvexHull, TriangleMesh, Compound>;

/// A geometry, placed relative to its body or compound. The centre of mass moves with it.
struct Shape {
    Geometry geometry;
    Vec3 offset;
    Quat rotation;

    Shape() = default;
    template <class Kind>
        requires(!std::same_as<Kind, Shape> && std::constructible_from<Geometry, Kind>)
    Shape(Kind kind, Vec3 at = {}, Quat turned = {}) : geometry(std::move(kind)), offset(at), rotation(turned) {}

    bool operator==(const Shape&) const = default;
};

inline bool Compound::operator==(const Compound& other) const {
    return parts == other.parts;
}

/// The checks that a world makes of a shape, for a loader that wants to report a bad one early.
[[nodiscard]] Status validate(const Shape& shape);

} // namespace rondo::physics
