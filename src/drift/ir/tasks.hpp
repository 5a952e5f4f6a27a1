// What the runtime knows of a program's events, tasks and state machines. Their code is ordinary functions:
//
//     a task           (task: u32, point: u32, frame: Ref, its own parameters...)
//     an enter block   a task whose one parameter is `self`
//     a handler        (event: Ref)
//     one in a state   (machine: u32, self: Entity, event: Ref)
//
// `spawn`, `emit` and `become` are direct calls. A task starts at point 0. At an `await` it puts its locals in a new
// record, its frame, hands that to the runtime and returns; called with that await's point, it takes them back.
#pragma once

#include "ir/shapes.hpp"

namespace rondo::drift {

struct Await {
    std::uint32_t function = 0;
    std::uint32_t point = 1;   ///< It is the task's nth await.
    std::uint32_t nesting = 0; ///< How many loops and scopes it is in.
    /// A record of the variables in scope, by name, then what the loops around it need, as "$1" and so on.
    std::uint32_t frame = 0;
    /// By member of the frame: its value, if the code gives it a constant and nothing else on the way here.
    std::vector<std::optional<Slot>> constants;
    std::vector<FullType> lists; ///< That the loops around it walk.
    Span span;
};

/// One file's declaration of an event. Those of one name are the same event, whatever fields each lists.
struct EventType {
    std::string_view name;
    std::uint32_t shape = 0;
    SourceLocation where;
    std::vector<std::uint32_t> handlers;  ///< The functions of its own file.
    std::optional<std::uint32_t> machine; ///< Its file's, if one of the states handles it.
};

struct MachineState {
    struct Handler {
        std::uint32_t event = 0, function = 0;
    };

    std::string_view name;
    std::uint32_t machine = 0;
    std::optional<std::uint32_t> enter;
    std::vector<Handler> handlers;
};

/// The states of one file.
struct MachineType {
    std::string_view file;
    std::uint32_t firstState = 0, stateCount = 0;
    /// Gives an entity a machine of its own. Its one field is the name of the state.
    std::optional<std::uint32_t> component;
    SourceLocation where;
};

struct TaskTables {
    std::vector<Await> awaits;
    std::vector<EventType> events;
    std::vector<MachineState> states;
    std::vector<MachineType> machines;
};

} // namespace rondo::drift
