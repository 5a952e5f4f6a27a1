// What a behavior script has done since its game was loaded. This is not state: a tick that runs again counts again.
#pragma once

#include <rondo/core/error.hpp>

namespace rondo::behaviors {

/// Of one source, however many entities use it. Work is in the steps of docs/sandbox.md.
struct ScriptCost {
    static constexpr std::size_t kMostMissingIds = 8;

    SourceLocation where; ///< Its file, or the first place in the game file that has it inline.
    std::uint64_t calls = 0, work = 0;
    std::uint64_t mostWork = 0, budget = 0; ///< Of its costliest call, and what that call was allowed.
    std::string entity;                     ///< Whose call that was.
    /// The first ids that it gave to `world.get` and that no entity had, active or not. Spawn ids are left out.
    std::vector<std::string> missingIds;
};

} // namespace rondo::behaviors
