// How a replay or a saved game tells a version of its own game from another game.
#pragma once

#include <rondo/sim/game.hpp>

#include <set>

namespace rondo::sim {

struct GameMarks {
    std::string id; ///< Empty if it has none.
    bool isLoneModule = false;
    std::set<std::string> entityIds;

    [[nodiscard]] static GameMarks of(const Game& game);
    /// Fails unless `game` can be taken for a version of this one. `holder` is what has these marks: "replay".
    [[nodiscard]] Status checkSame(const Game& game, std::string code, std::string_view holder) const;
};

} // namespace rondo::sim
