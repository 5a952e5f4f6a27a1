// What compiled code calls to work on records and lists.
#pragma once

#include "host/table.hpp"

namespace rondo::drift {

[[nodiscard]] std::vector<HostFunction> heapFunctions();

} // namespace rondo::drift
