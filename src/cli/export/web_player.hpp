// The player for browsers, which `./dev web` builds.
#pragma once

#include "survey.hpp"

namespace rondo::sim {
class Game;
}

namespace rondo::cli {

/// The folder that $RONDO_WEB_PLAYER names, else the one that came with Rondo. Fails with "export.no-target".
[[nodiscard]] Result<std::filesystem::path> findWebPlayer();

/// Copies it to a folder that has the game's files already, and lists those. Gives the path of the page.
[[nodiscard]] Result<std::string> addWebPlayer(const std::filesystem::path& runtime, const sim::Game& game,
                                               const Survey& survey, const std::filesystem::path& folder);

} // namespace rondo::cli
