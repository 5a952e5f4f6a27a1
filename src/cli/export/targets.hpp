// What an export holds besides the game's own files, for each kind of machine.
#pragma once

#include "survey.hpp"

namespace rondo::sim {
class Game;
}

namespace rondo::cli {

struct Target {
    /// The player and all that it needs, as the build left them in lib/rondo/runtimes.
    std::filesystem::path runtime;
    /// The folder of the export that the game's files go in.
    std::filesystem::path (*placeOf)(const sim::Game& game) = nullptr;
    /// Puts the player in `folder` after those, and gives the path from there of the file that starts the game.
    Result<std::string> (*addPlayer)(const std::filesystem::path& runtime, const sim::Game& game, const Survey& survey,
                                     const std::filesystem::path& folder) = nullptr;
    /// What to tell the user, given the way to that file.
    std::string (*howToPlay)(const std::filesystem::path& start) = nullptr;

    /// Fails with "export.no-target" if this build of Rondo cannot make it.
    [[nodiscard]] static Result<Target> named(std::string_view name);
    /// One for each library whose licence the build could not find.
    [[nodiscard]] std::vector<Error> warnings() const;
};

} // namespace rondo::cli
