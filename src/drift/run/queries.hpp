// What `QueryBegin` does, whether the interpreter or native code meets it.
#pragma once

#include "batch/runner.hpp"

namespace rondo::drift {

/// The entities that are left to be visited one by one: the last of `Ecs::matchesOf`. Nothing if vector code ran the
/// whole loop.
using Visits = std::optional<std::span<const Entity>>;

/// Runs as much of a loop as `batches`, if given, can, and charges for the rest. `registers` are those of the function
/// that holds the loop, and `openVisits` counts the entities of the loops around it.
[[nodiscard]] Result<Visits> beginQuery(std::uint32_t loop, Ecs& ecs, BatchRunner* batches, Slot* registers,
                                        std::size_t openVisits);

} // namespace rondo::drift
