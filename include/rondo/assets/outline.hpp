// What the simulation may know of a model. It is small, and complete as soon as the model is open.
#pragma once

#include <rondo/core/math.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rondo::assets {

/// In place of an index, where there is nothing to point to.
inline constexpr std::uint32_t kNone = UINT32_MAX;

using Point = std::array<float, 3>;

struct Node {
    std::string name;             ///< Never empty, but two nodes may share one.
    std::uint32_t parent = kNone; ///< Always an earlier node.
    Transform rest;               ///< Relative to the parent.
    std::uint32_t mesh = kNone, skin = kNone;
    std::vector<float> weights; ///< One for each morph target of its mesh, at rest.
};

struct Bounds {
    Vec3 low, high;

    [[nodiscard]] constexpr Vec3 size() const { return high - low; }
};

struct ClipInfo {
    std::string name; ///< Never empty, and different for each clip.
    double seconds = 0;
};

struct TriangleMesh {
    std::vector<Point> points;
    std::vector<std::uint32_t> indices; ///< Three a triangle, anticlockwise seen from outside.
};

/// The bounds and the shapes are of the whole model at rest, in its own space. A lone picture has none of this.
struct Outline {
    static constexpr std::size_t kMaxHullPoints = 256, kMaxSurfaceTriangles = 32'768;

    std::vector<Node> nodes;
    Bounds bounds;
    std::vector<ClipInfo> clips;
    std::vector<Point> hull; ///< For a moving body: the convex hull of these. They may lie in one plane.
    TriangleMesh surface;    ///< For a static body.

    /// The first of that name, or `kNone`.
    [[nodiscard]] std::uint32_t findNode(std::string_view name) const;
    [[nodiscard]] std::uint32_t findClip(std::string_view name) const;
};

/// The room that a model may take up. Zero sets no limit.
struct Fit {
    double footprint = 0; ///< Along X and along Z.
    double height = 0;
};

/// Scales a model evenly to the largest size that fits, and stands the middle of its base on the origin.
[[nodiscard]] Transform fit(const Bounds& bounds, const Fit& room);

} // namespace rondo::assets
