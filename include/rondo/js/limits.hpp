// What scripts may use. Each bound is a count, so a game reaches it at the same point on every run.
#pragma once

#include <cstddef>
#include <cstdint>

namespace rondo::js {

struct Limits {
    static constexpr std::size_t kMinHeapBytes = std::size_t{1} << 20, kMaxHeapBytes = std::size_t{4096} << 20;
    /// Scripts run on the calling thread's stack, which is taken to be 8 MiB.
    static constexpr std::size_t kMinStackBytes = 64 << 10, kMaxStackBytes = 6 << 20;

    /// Per tick: `limits.scriptWork`. A call or a branch costs 1, and built-ins are charged by size. See
    /// docs/sandbox.md.
    std::uint64_t work = 30'000'000;
    /// `limits.scriptHeapMiB`.
    std::size_t heapBytes = 256 << 20;
    /// `limits.scriptStackKiB`. A plain call takes about 1.5 KiB.
    std::size_t stackBytes = 4 << 20;
};

} // namespace rondo::js
