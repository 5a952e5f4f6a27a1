// Triangles, laid out as the GPU reads them. A baked model holds these bytes, and the renderer takes them as they are.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace rondo::assets {

struct Vertex {
    std::array<float, 3> position{};
    std::array<float, 3> normal{0, 1, 0};
    std::array<std::uint16_t, 4> color{0xffff, 0xffff, 0xffff, 0xffff}; ///< Linear; multiplies the material's.
    std::array<float, 2> uv{};                                          ///< From a texture's top left corner.
    /// In 127ths: the way that `u` grows, then the sign that makes `cross(normal, tangent)` point up the texture, as in
    /// glTF. Where it is zero, a normal map finds its bearings from the picture's pixels.
    std::array<std::int8_t, 4> tangent{};
    std::array<std::uint16_t, 2> secondUv{}; ///< In 65,535ths. Only occlusion uses it.
};

/// The joints that move one vertex.
struct Influences {
    std::array<std::uint16_t, 4> joints{};
    std::array<std::uint16_t, 4> weights{}; ///< They add up to 65,535.
};

/// What a morph target at full weight adds to one vertex. The fourth numbers are padding.
struct MorphDelta {
    std::array<float, 4> position{}, normal{};
};

/// A level of detail: a run of a mesh's indices.
struct Detail {
    std::uint32_t firstIndex = 0, indexCount = 0;
    float deviation = 0; ///< How far its outline strays from that of the shape it stands for.
};

/// A view of one mesh, which has one material.
struct Geometry {
    std::span<const Vertex> vertices;
    std::span<const std::uint32_t> indices; ///< Three a triangle, anticlockwise seen from outside.
    std::span<const Detail> details;        ///< In any order. With none, all the indices are one level.
    std::span<const Influences> influences; ///< One for each vertex, or none.
    std::span<const MorphDelta> morphs;     ///< For each target in turn, one for each vertex.
    /// A sphere that holds every vertex, at rest.
    std::array<float, 3> centre{};
    float radius = 0;
    float morphReach = 0; ///< The farthest that any one target moves a vertex.
};

/// Works out `centre`, `radius` and `morphReach`.
void measure(Geometry& geometry);

} // namespace rondo::assets
