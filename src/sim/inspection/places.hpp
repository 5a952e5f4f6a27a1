// Where a game file keeps what an edit changes.
#pragma once

#include "properties.hpp"

namespace rondo::sim {

/// A value for the game file, at a path from the top of its document.
struct Placed {
    std::vector<std::string> path;
    Json value;
};

/// `document` is the game's, or a later version of it. One edit may take several keys.
[[nodiscard]] Result<std::vector<Placed>> placeEdit(const Simulation& simulation, const Json& document,
                                                    const Edit& edit);

} // namespace rondo::sim
