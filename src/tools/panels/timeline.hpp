// The bar along the bottom: the game's past to move about in, and what the tools show.
#pragma once

#include "desk.hpp"

namespace rondo::tools {

void drawTimeline(Desk& desk);
/// Goes some ticks back or on, and holds the game there. Past the end of history it runs one.
void stepBy(Desk& desk, std::int64_t ticks);

} // namespace rondo::tools
