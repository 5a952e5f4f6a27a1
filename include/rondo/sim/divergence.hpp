// Where two runs of a game part ways, by entity and field.
//
//     while (!(found = findDivergence(first, second)) && !first.finished() && !second.finished()) {
//         std::ignore = first.step();
//         std::ignore = second.step();
//     }
#pragma once

#include <rondo/sim/replay.hpp>

namespace rondo::sim {

struct FieldDifference {
    std::string entity; ///< Empty for a value of the game as a whole.
    std::string field;  ///< Such as "transform.position.y", "components.Ball.vy" or "scripts.spin.speed".
    std::string first, second;
};

struct Divergence {
    static constexpr std::size_t kMostListed = 10;

    std::uint64_t tick = 0;              ///< The states differ after this many ticks; or this tick failed.
    std::vector<FieldDifference> fields; ///< At least one. Of a transform, a component or a field, its first value.
    std::size_t unlisted = 0;
};

/// One number, string, boolean or null of a state, named and written as in a `FieldDifference`.
struct NamedValue {
    std::string entity, field, value;
};

/// All of them, for comparing with a game that is elsewhere. What rules keep comes first.
[[nodiscard]] std::vector<NamedValue> nameValues(const Simulation& simulation);

/// Compares two players that have been started and stepped alike. A failure that they do not share is the field
/// "error".
[[nodiscard]] std::optional<Divergence> findDivergence(const ReplayPlayer& first, const ReplayPlayer& second);

} // namespace rondo::sim
