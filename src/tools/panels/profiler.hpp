// Where a tick's time goes.
#pragma once

#include "desk.hpp"

namespace rondo::tools {

void drawProfiler(Desk& desk);

} // namespace rondo::tools
