// What a `Systems` is made of: each program that it has run, and what runs the one in force.
#pragma once

#include "compiled.hpp"
#include "cpp/calls.hpp"
#include "schedule/scheduler.hpp"
#include "tasks/tasks.hpp"

#include <rondo/drift/systems.hpp>

namespace rondo::drift {

/// What outlasts a change of program.
struct Systems::Lasting {
    std::vector<std::unique_ptr<const Compiled>> programs; ///< Null for one that is forgotten.
    EventHooks hooks;
};

/// Made anew whenever a reload or a restore changes the program, so that old ones hold no heap and no threads.
struct Systems::Parts {
    /// For the program at `place` among those of `lasting`.
    Parts(Lasting& lasting, std::size_t place, World& world);

    /// The lane of the thread that calls `Systems`.
    [[nodiscard]] Lane& main() { return lanes.front(); }
    /// Finds the template entity of a prefab, if it names one.
    [[nodiscard]] Status bindTemplate(std::size_t index);
    /// Takes on the state of the program that this one replaces, and reports what it cannot.
    void inherit(const Parts& old, Diagnostics& diagnostics);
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

    std::size_t programPlace;
    const Compiled& compiled;
    const Program& program = compiled.program;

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
