// How C++ takes part in DriftScript's events and state machines. See docs/driftscript-tasks.md.
//
//     const MachineId lift = systems->createMachine("lift.drs").value();
//     RONDO_TRY(systems->listen("Ding", [](const Json& event) { ring(event.find("floor")->number); }));
//     RONDO_TRY(systems->send(lift, "Ding", R"({"floor": 3})"));
//     if (systems->stateOf(lift) == "Moving") ...
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace rondo {
struct Json;
}

namespace rondo::drift {

/// It is never used again for another machine, unless a rewind takes the game back to before it was made.
enum class MachineId : std::uint64_t {};

/// It is given the event's fields as an object, or whatever another kind of rule sent.
using Listener = std::function<void(const Json& payload)>;

/// Whose machines an event reaches: everybody's if both are empty.
struct Audience {
    std::string_view entityId, tag;
};
/// Adds one for each event that behaviors sent in the last tick, in order.
using AudienceFinder = std::function<void(std::vector<Audience>&)>;

} // namespace rondo::drift
