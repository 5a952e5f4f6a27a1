// What behaviors show, in a saved game: labels, widgets, and each entity's looks and animation.
#pragma once

#include <rondo/behaviors/presentation.hpp>
#include <rondo/world/archive.hpp>

namespace rondo::behaviors {

void storeScreen(SaveWriter& out, const Presentation& presentation);
void resumeScreen(SaveReader& in, Presentation& presentation);

void storeLooks(SaveWriter& out, Entity entity);
/// The entity has been attached. A clip or a state that it no longer has leaves it at its first.
void resumeLooks(SaveReader& in, const Presentation& presentation, Entity entity);

} // namespace rondo::behaviors
