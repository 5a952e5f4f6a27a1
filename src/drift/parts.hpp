// What a `Systems` is made of: code, which never changes, then what runs it.
#pragma once

#include "cpp/calls.hpp"
#include "host/library.hpp"
#include "native/vector/kernels.hpp"
#include "schedule/scheduler.hpp"
#include "tasks/tasks.hpp"

#include <rondo/drift/systems.hpp>

namespace rondo::drift {

struct Systems::Lasting {};

struct Systems::Parts {
    Parts(Program linked, World& world, const Options& options);

    /// The lane of the thread that calls `Systems`.
    [[nodiscard]] Lane& main() { return lanes.front(); }
    /// Does what C++ has just asked of `tasks`, unless code is running.
    [[nodiscard]] Status carryOut();
    /// Runs `code` with a tick's allowance of work. It has no input, and what it logs or plays is dropped.
    template <class Code>
    [[nodiscard]] auto betweenTicks(Code code) {
        Outbox dropped;
        const InputFrame idle;
        TickContext context{runtime.world, dropped, idle};
        runtime.tick = &context;
        main().ecs.beginTick(runtime.options.limits.work);
        auto result = code();
        runtime.tick = nullptr;
        return result;
    }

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
    std::optional<Tasks> tasks; ///< Once there are lanes.
    std::uint64_t workDone = 0;
};

} // namespace rondo::drift
