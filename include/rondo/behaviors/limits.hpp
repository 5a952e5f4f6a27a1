// The caps on a whole game or tick, which `limits` in the game file can move.
#pragma once

#include <rondo/js/limits.hpp>

namespace rondo::behaviors {

struct Limits {
    std::size_t events = 1'000'000;     ///< `limits.events`: in one tick.
    std::size_t scripts = 100'000;      ///< `limits.behaviorScripts`: script behaviors in the game file.
    std::size_t sourceBytes = 16 << 20; ///< `limits.behaviorSourceKiB`: all their distinct sources together.
    std::size_t inputBytes = 256 << 20; ///< `limits.behaviorInputKiB`: what a tick's calls read.
    std::size_t outputBytes = 64 << 20; ///< `limits.behaviorOutputKiB`: what they return.
    /// `limits.scriptWork` for all of a tick's calls; `limits.behaviorHeapMiB` and `limits.scriptStackKiB` for each.
    js::Limits js{.heapBytes = 16 << 20};
};

} // namespace rondo::behaviors
