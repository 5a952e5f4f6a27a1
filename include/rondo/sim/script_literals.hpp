// Finds the files that scripts name in so many words, without running them. It goes by the text alone, so what it
// leads to is a warning.
#pragma once

#include <rondo/sim/game.hpp>

namespace rondo::sim {

struct ScriptLiteral {
    std::string_view text; ///< Without its quotes. It lasts as the game does.
    SourceLocation where;
};

/// In the scripts that are loaded, each plain string that follows `lead` and is a whole argument or value.
[[nodiscard]] std::vector<ScriptLiteral> findScriptLiterals(const Game& game, std::string_view lead);

} // namespace rondo::sim
