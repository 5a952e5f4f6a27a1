// What compiled code calls to start and stop tasks, change state and send events.
#pragma once

#include "host/table.hpp"

namespace rondo::drift {

[[nodiscard]] std::vector<HostFunction> taskFunctions();

} // namespace rondo::drift
