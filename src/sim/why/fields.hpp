// Entities and fields, by the names that users know them by.
#pragma once

#include <rondo/core/tracing.hpp>
#include <rondo/sim/inspection.hpp>
#include <rondo/sim/simulation.hpp>

namespace rondo::sim {

/// A hint for a label that names nothing.
[[nodiscard]] std::string suggestEntity(const World& world, std::string_view label);

/// It may be called at any moment of a tick. An entity that is not alive has only `exists`.
[[nodiscard]] FieldText readField(const Simulation& simulation, Entity entity, std::string_view field);
/// The field of a living entity that `ending` is short for.
[[nodiscard]] Result<std::string> completeField(const Simulation& simulation, Entity entity, std::string_view ending);

/// Where the game file gives the field of an entity of the playing scene its first value, or else the entity.
[[nodiscard]] Cause findFirstValue(const Simulation& simulation, std::string_view id, std::string_view field);

} // namespace rondo::sim
