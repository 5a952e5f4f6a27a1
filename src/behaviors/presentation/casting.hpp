// What the game file says of how each entity is presented, and which of those descriptions an entity came from.
#pragma once

#include "cells.hpp"
#include "tweens.hpp"

namespace rondo::behaviors {

/// Code, not state: every entity made from one description shares this. Its pointers are into the document.
struct Role {
    std::uint32_t offset = 0; ///< Of the description in its file, by which it is found.
    double rotation = 0;      ///< In 2D: its own and its ancestors', as written.
    Tweens tweens;
    const Json *animator = nullptr, *particles = nullptr;
    std::optional<std::size_t> graph; ///< Its place in `animationGraphs`.
};

class Casting {
public:
    Casting(World& world, const Json& document, bool is2d, Checker& checker);

    /// Null, and the entity is left as it was, if the description has nothing to present.
    const Role* cast(Entity entity, const Json& description, std::uint64_t spawnTick);

    /// An empty one for an entity that was not cast.
    [[nodiscard]] const Role& roleOf(Entity entity) const;
    /// How many ticks the entity has lived at the start of `tick`.
    [[nodiscard]] std::uint64_t age(Entity entity, std::uint64_t tick) const;
    [[nodiscard]] std::span<const Role> roles() const { return roles_; }

private:
    void read(const Json& entities, const Json& document, bool is2d, Checker& checker);

    World& world_;
    ComponentId component_;
    std::vector<Role> roles_; ///< By offset.
    Role extra_;
};

} // namespace rondo::behaviors
