// What a world derives from its state. None of it is saved or hashed.
#pragma once

#include <rondo/world/world.hpp>

#include <map>

namespace rondo {

struct World::Placement {
    Affine matrix;
    Quat rotation;
    Entity entity;
    std::uint64_t epoch = 0;
};

struct World::Caches {
    std::map<ComponentSet, std::uint32_t> tableIndex;
    std::uint32_t lastTable = 0;

    /// World transforms of parents, by slot modulo the size. A leaf's is one product away from its parent's,
    /// so moving a leaf, which is most moves, invalidates nothing.
    std::array<Placement, 1024> placements;
    std::vector<Entity> ancestors;
};

} // namespace rondo
