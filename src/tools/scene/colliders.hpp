// The outlines of what collides, in 2D or 3D.
#pragma once

#include "scene/wires.hpp"

#include <rondo/sim/simulation.hpp>

namespace rondo::tools {

/// Appends them. Of a tilemap, only the tiles that are in the picture.
void outlineColliders(const sim::Simulation& simulation, const Lens& lens, std::vector<DebugLine>& lines);

} // namespace rondo::tools
