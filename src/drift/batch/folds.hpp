// Sums, counts, extremes and flags that a loop builds up in a variable from outside it.
#pragma once

#include "batch/kernel.hpp"

namespace rondo::drift {

/// For an instruction of the loop's body that assigns to such a variable. The result has no `terms` yet.
[[nodiscard]] std::optional<Fold> recognizeFold(const Program& program, const QueryLoop& loop,
                                                const Instruction& instruction);

/// Takes in the terms in order. False for a trap.
[[nodiscard]] bool takeInTerms(const Fold& fold, const std::byte* terms, std::size_t count, Slot& total);

} // namespace rondo::drift
