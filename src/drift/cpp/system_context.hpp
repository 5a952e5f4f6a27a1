#pragma once

#include "run/runtime.hpp"
#include "schedule/plan.hpp"

namespace rondo::drift {

/// One run of a C++ system.
struct SystemContext::Setting {
    const Turn& turn;
    Runtime& runtime;
    /// What its loops have cost, as work: those whose rows are independent, and the others.
    std::int64_t sharedCost = 0, ownCost = 0;
};

} // namespace rondo::drift
