#pragma once

#include <rondo/world/world.hpp>

namespace rondo {

/// Puts the living entities from `start` on in the order in which they were created. It may use, and keep, as much of
/// the vector's capacity again.
void sortByCreation(const World& world, std::vector<Entity>& entities, std::size_t start);

} // namespace rondo
