// Which lines gave a field its value, found by playing a replay again with tracing on. See docs/why.md.
//
//     const Result<sim::Answer> answer = sim::askWhy(replay, {.tick = 75, .entity = "ball", .field = "Ball.y"});
//     RONDO_TRY(answer);
//     for (const sim::Write& write : answer->writes) show(write.tick, write.where, write.after);
#pragma once

#include <rondo/core/tracing.hpp>
#include <rondo/sim/replay.hpp>

namespace rondo::sim {

struct Question {
    /// This many of the latest ticks are traced whatever they end with. An earlier tick is traced only if it leaves the
    /// field changed.
    static constexpr std::uint64_t kCloseTicks = 60;

    std::uint64_t tick = 0; ///< The state after this many ticks.
    std::string entity;     ///< As `World::label` gives it.
    /// As in a `FieldDifference`, or any end of that which names one field: "position.y", "speed".
    std::string field;
    std::size_t most = 10; ///< How many writes to find.
};

/// A write that changed the field.
struct Write {
    std::uint64_t tick = 0; ///< The first whose state is after it.
    FieldText before, after;
    std::string rule;     ///< "script 'spin'", "system Fall", "physics", "a reload".
    std::string entity;   ///< The one that the rule ran on, if it has one.
    SourceLocation where; ///< Empty for the engine's own doing.
    std::string source;   ///< That line, from the version of the file that ran.
    std::vector<std::string> callers;
};

struct Answer {
    std::string field; ///< In full.
    FieldText value;
    std::vector<Write> writes; ///< The latest first.
    std::vector<Error> warnings;
};

/// `options` are for the rules that are written in C++, and the back end. It runs on the calling thread alone.
///
/// Codes: why.unknown-tick, why.unknown-entity, why.unknown-field, why.ambiguous-field, and those of a game that does
/// not get as far as it was recorded.
[[nodiscard]] Result<Answer> askWhy(const Replay& replay, const Question& question, SimulationOptions options = {});

} // namespace rondo::sim
