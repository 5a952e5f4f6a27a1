// What behaviors show, in a saved game: each entity's looks and animation.
#pragma once

#include <rondo/behaviors/presentation.hpp>
#include <rondo/world/archive.hpp>

namespace rondo::behaviors {

void storeLooks(SaveWriter& out, Entity entity);
/// The entity has been attached. A clip or a state that it no longer has leaves it at its first.
void resumeLooks(SaveReader& in, const Presentation& presentation, Entity entity);

} // namespace rondo::behaviors
