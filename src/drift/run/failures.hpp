// The limits that every back end keeps, and how it says where a run failed.
#pragma once

#include "ir/program.hpp"

namespace rondo::drift {

/// Of the calls that are open at once: how many there may be besides the first, and their registers in all.
constexpr std::size_t kDeepestCall = 10'000, kMostRegisters = 4 << 20;
/// The entities that open query loops have noted, in all.
constexpr std::size_t kMostVisits = 1 << 26;

[[nodiscard]] Error outOfWork();
[[nodiscard]] Error outOfStack();

/// Puts `error` at `span` of the running function, unless it has a place.
void placeError(Error& error, const Function& function, Span span);
/// Adds the next caller out, which is waiting at `call`, to the error's trace.
void addCaller(Error& error, const Function& caller, Span call);

} // namespace rondo::drift
