// The web's 3D solver is a download of its own. A game's text tells whether it can do without.
#pragma once

#include "survey.hpp"

namespace rondo::cli {

enum class PhysicsUse : std::uint8_t {
    None,
    Possible, ///< The solver goes with the game, and is downloaded if it turns out to be needed.
    Likely,   ///< It is downloaded before the game starts.
};

[[nodiscard]] PhysicsUse guessPhysicsUse(const Survey& survey);

} // namespace rondo::cli
