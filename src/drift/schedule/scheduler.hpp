// Runs the systems of a tick.
#pragma once

#include "run/lane.hpp"

#include <deque>

namespace rondo::drift {

class Scheduler {
public:
    Scheduler(Runtime& runtime, std::deque<Lane>& lanes) : runtime_(runtime), lanes_(lanes) {}

    /// Runs those that are due, with the work that the first lane has left. See `Systems::run`.
    [[nodiscard]] Status run();

private:
    [[nodiscard]] Status finish(const System& system, Status status);

    Runtime& runtime_;
    std::deque<Lane>& lanes_;
};

} // namespace rondo::drift
