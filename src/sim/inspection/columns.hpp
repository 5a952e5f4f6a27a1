// Components as properties: a game's own, and the engine's.
#pragma once

#include "properties.hpp"

#include <rondo/world/world.hpp>

namespace rondo::sim {

/// A group for each of the entity's components that has this role.
[[nodiscard]] std::vector<Property> componentProperties(const World& world, Entity entity, ComponentDef::Role role);
/// `path` is the component's name and the field's, and `checkEdit` has passed it.
[[nodiscard]] Status editComponent(World& world, Entity entity, ComponentDef::Role role, Path path, const Json& value);

} // namespace rondo::sim
