// Finds the routes of a game, or of a folder of games.
#pragma once

#include <rondo/core/error.hpp>

#include <span>

namespace rondo::cli {

/// Files that share a name. Paths are as the user would open them, and empty for what the route lacks.
struct Route {
    std::string name; ///< Its path from the folder that was searched, without an ending: "cavern/win".
    std::string game;
    std::string assertions, inputs, replay, saves;

    /// What keeps it from being played, if anything: no game, no assertions, or two inputs.
    [[nodiscard]] Status check() const;
};

/// In a fixed order. Finding none is an error.
[[nodiscard]] Result<std::vector<Route>> findRoutes(const std::string& path);

/// Those that any of `patterns` names, or all if there is none. It is an error that a pattern names no route.
[[nodiscard]] Result<std::vector<Route>> selectRoutes(std::vector<Route> routes, std::span<const std::string> patterns);

} // namespace rondo::cli
