// What an export holds besides the game's own files, for each kind of machine.
#pragma once

#include <rondo/core/error.hpp>

#include <filesystem>

namespace rondo::cli {

struct Target {
    /// The player and all that it needs, as the build left them in lib/rondo/runtimes.
    std::filesystem::path runtime;
    /// Puts that in `folder`, and gives the path from there of the file that starts the game.
    Result<std::string> (*addPlayer)(const std::filesystem::path& runtime, const std::string& title,
                                     const std::filesystem::path& folder) = nullptr;

    /// Fails with "export.no-target" if this build of Rondo cannot make it.
    [[nodiscard]] static Result<Target> named(std::string_view name);
    /// One for each library whose licence the build could not find.
    [[nodiscard]] std::vector<Error> warnings() const;
};

} // namespace rondo::cli
