// Plays one program on every back end and number of threads, with rewinds, and demands one result.
#pragma once

#include "game.hpp"

#include <functional>
#include <map>

namespace rondo::drift {

struct Performance {
    std::vector<ProgramFile> files;
    int ticks = 1;
    std::uint64_t work = 10'000'000;
    /// Fills the world, before the first tick.
    std::function<void(Game&)> prepare;
    /// Sees the reference run after each tick, with how many have run and how that one ended.
    std::function<void(const Game&, int, const Status&)> observe;
    std::map<std::uint32_t, std::vector<ProgramFile>> edits; ///< By the tick before which each is reloaded.
};

/// Fails if the program does not compile, or if any two runs differ in a tick's fingerprint, error or work.
/// A run goes on after a trap, and ends at a limit.
[[nodiscard]] testing::AssertionResult playEverywhere(const Performance& performance);

} // namespace rondo::drift
