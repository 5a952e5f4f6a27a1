// A file of the game, with numbered lines and a little colour.
#pragma once

#include "desk.hpp"

namespace rondo::tools {

/// In a child window of its own. The spot's line, if it has one, is marked and followed by its message.
void drawListing(const SourceFile& file, const Spot& spot, bool scrollsToSpot);

} // namespace rondo::tools
