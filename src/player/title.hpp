// What the window's title says of a game.
#pragma once

#include <rondo/core/error.hpp>

namespace rondo::player {

struct Title {
    std::string name;
    std::optional<Error> failure; ///< Of the tick at which the game waits.
    std::optional<Error> refusal; ///< Of the last edit.

    [[nodiscard]] std::string text() const;
};

} // namespace rondo::player
