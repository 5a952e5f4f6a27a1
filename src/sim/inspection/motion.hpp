// Where an entity is and how its body moves, as properties. The edits here are those that `checkEdit` has passed.
#pragma once

#include "properties.hpp"

#include <rondo/physics/entity_bodies.hpp>
#include <rondo/world/world.hpp>

namespace rondo::sim {

/// The group `transform`, relative to the parent. Its rotation is in degrees.
[[nodiscard]] Property transformProperty(const World& world, Entity entity);
[[nodiscard]] Status editTransform(World& world, const physics::Bodies& bodies, Entity entity, std::string_view part,
                                   const Json& value);

/// The group `body3d`, or nothing.
[[nodiscard]] std::optional<Property> bodyProperty(const physics::Bodies& bodies, Entity entity);
[[nodiscard]] Status editBody(physics::Bodies& bodies, Entity entity, std::string_view setting, const Json& value);

} // namespace rondo::sim
