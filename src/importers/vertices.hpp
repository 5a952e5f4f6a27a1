// Turns the triangles that a reader found into a part that is fit to draw.
#pragma once

#include "import.hpp"

namespace rondo::importers {

/// What becomes of a triangle whose source gives it no normals.
enum class MissingNormals : std::uint8_t {
    Flat,
    Creased, ///< Smooth, except across a sharp edge.
};

/// Adds it to the draft, with equal vertices merged, and unused ones dropped. A zero normal counts as missing.
[[nodiscard]] Status addPart(Import& import, Part part, MissingNormals missing);

/// Keeps the vertices at these indices, in this order, with their influences and morph deltas.
[[nodiscard]] Part gather(const Part& part, std::span<const std::uint32_t> vertices);

/// For each vertex, the first that has the same position.
[[nodiscard]] std::vector<std::uint32_t> firstAtSamePlace(std::span<const Vertex> vertices);

/// Collects a vertex's strongest four joints.
class Pull {
public:
    void add(std::uint16_t joint, float weight);
    /// If nothing pulls on it, it follows `fallback`.
    [[nodiscard]] Influences influences(std::uint16_t fallback) const;

private:
    std::array<std::pair<float, std::uint16_t>, 4> strongest_{}; ///< Strongest first.
};

/// From 0 to 1, in 65,535ths. NaN is 0.
[[nodiscard]] std::uint16_t toUnorm16(float value);

[[nodiscard]] constexpr Vec3 toVec3(const Point& point) {
    return {point[0], point[1], point[2]};
}
[[nodiscard]] constexpr Point toPoint(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
/// Whether sums of products of its numbers are sure to fit a float.
[[nodiscard]] bool isModest(Vec3 v);

} // namespace rondo::importers
