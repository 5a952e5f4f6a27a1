// Finds the first value in which two states differ.
//
//     const Json expected = describeState(simulation);
//     ...
//     if (auto found = firstDifference(expected, describeState(simulation))) report(found->path);
#pragma once

#include <rondo/core/json.hpp>

#include <optional>

namespace rondo::sim {

struct Difference {
    std::string path; ///< Such as "entities[ball].components.Ball.y".
    std::string first, second;
};

/// A state's description as a tree. Unlike JSON text, it keeps NaN and the infinities.
[[nodiscard]] Json describeState(const State& state);

/// As a `Difference` shows it. Null is "absent".
[[nodiscard]] std::string showValue(const Json* value);
/// The step of a path that leads to an item of a list: its id in brackets, else its index.
[[nodiscard]] std::string stepTo(const Json& item, std::size_t index);

[[nodiscard]] std::optional<Difference> firstDifference(const Json& first, const Json& second);

} // namespace rondo::sim
