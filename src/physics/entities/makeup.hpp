// What an entity is made of, as bytes that the world interns: equal parts are stored once, and copy and rewind with it.
#pragma once

#include <rondo/physics/entity_bodies.hpp>

namespace rondo::physics {

struct Makeup {
    std::optional<BodySettings> body;
    std::optional<Shape> collider;
    std::optional<Character> character;

    /// What the solver is told.
    [[nodiscard]] BodySettings settings() const;
};

/// Whether the parts are sound and fit together, given that the collider is sound by itself, which is slow to check.
[[nodiscard]] Status validate(const Makeup& makeup);

/// Replaces a geometry with the default one of another kind.
template <std::size_t kIndex = 0>
void becomeKind(Geometry& geometry, std::size_t index) {
    if constexpr (kIndex < std::variant_size_v<Geometry>) {
        if (index != kIndex) return becomeKind<kIndex + 1>(geometry, index);
        geometry.emplace<kIndex>();
    }
}

/// No bytes stand for nothing. These exist for each of a `Makeup`'s parts.
template <class Part>
[[nodiscard]] std::string encode(const std::optional<Part>& part);
template <class Part>
[[nodiscard]] std::optional<Part> decode(std::string_view bytes);
/// A `Shape`'s offset, without the cost of reading its vertices.
[[nodiscard]] Vec3 decodeOffset(std::string_view bytes);

} // namespace rondo::physics
