// What a `Systems` is made of: code, which never changes, then what runs it.
#pragma once

#include "cpp/calls.hpp"
#include "host/library.hpp"
#include "native/vector/kernels.hpp"
#include "schedule/scheduler.hpp"

#include <rondo/drift/systems.hpp>

namespace rondo::drift {

struct Systems::Parts {
    Parts(Program linked, World& world, const Options& options);

    /// The lane of the thread that calls `Systems`.
    [[nodiscard]] Lane& main() { return lanes.front(); }

    Program program;
    std::vector<NativeSystem> nativeSystems;
    std::vector<Vectorized> kernels;
    NativeKernels nativeKernels;
    std::optional<scalar::Code> scalarCode;

    Runtime runtime;
    Library library{runtime};
    std::deque<Heap> scratchHeaps; ///< For each thread but the first. Nothing in them outlasts a system.
    std::deque<Lane> lanes;        ///< By thread.
    Scheduler scheduler{runtime, lanes};
    std::optional<Calls> calls; ///< From the first.
    std::uint64_t workDone = 0;
};

} // namespace rondo::drift
