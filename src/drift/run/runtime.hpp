// What all the threads of a running program share. What each has to itself is in its `Lane`.
#pragma once

#include "heap/heap.hpp"
#include "run/workers.hpp"

#include <rondo/drift/options.hpp>
#include <rondo/world/tick.hpp>

namespace rondo::drift {

class Ecs;
class Library;
class Tasks;

/// While several threads run, they only read it.
struct Runtime {
    /// What `drift/ecs` keeps from tick to tick.
    struct Memory {
        Entity nearest;
        std::vector<Entity> templates; ///< By prefab.
    };

    const Program& program;
    World& world;
    Options options;
    Heap heap{program, world.texts(), options.limits.heap};
    Workers workers{options.threads};
    Memory memory{.templates = std::vector<Entity>(program.prefabs.size())};
    Library* library = nullptr;
    std::vector<Ecs*> contexts;  ///< By thread.
    Tasks* tasks = nullptr;      ///< Only the main thread uses it.
    TickContext* tick = nullptr; ///< Null between ticks.
};

} // namespace rondo::drift
