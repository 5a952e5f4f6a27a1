#pragma once

#include "properties.hpp"

namespace rondo::sim {

/// The part of `inspect` that the world and physics hold: all but props, script classes and behaviors.
[[nodiscard]] Property inspectWorld(const Simulation& simulation, Entity entity);

/// The entity's script classes, each under its name, as `Simulation::describeEntity` has them.
[[nodiscard]] std::vector<JsonMember> describeScripts(const Simulation& simulation, Entity entity);

} // namespace rondo::sim
