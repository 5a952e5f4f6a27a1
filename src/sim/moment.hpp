// One tick's assertions against the game at that tick.
#pragma once

#include "matcher.hpp"

namespace rondo::sim {

/// All of `moment` but what it says of the log. It has passed the schema.
void matchMoment(const Json& moment, const Simulation& simulation, Matcher& matcher);

} // namespace rondo::sim
