// Saving a running game, and starting another from that.
#pragma once

#include "fixture.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/sim/difference.hpp>

#include <filesystem>

namespace rondo::sim {

inline SavedGame saveOf(const Running& game) {
    Result<SavedGame> saved = game.simulation.saveGame();
    EXPECT_OK(saved);
    return saved.value();
}

/// A game of these files that goes on from where another is.
struct Resumed : Running {
    Resumed(const Files& files, const SavedGame& saved, SimulationOptions options = {})
        : Running(files, (options.savedGame = saved, options)) {}
    Resumed(const Files& files, const Running& from) : Resumed(files, saveOf(from)) {}

    /// The codes in the outbox, with a space after each.
    [[nodiscard]] std::string warnings() const {
        std::string codes;
        for (const Error& warning : simulation.outbox().reports()) codes += warning.code + " ";
        return codes;
    }
};

/// The first value that differs, or nothing.
inline std::string differenceOf(const Json& first, const Json& second) {
    const std::optional<Difference> found = firstDifference(first, second);
    return found ? found->path + ": " + found->first + " against " + found->second : "";
}

inline std::string differenceOf(const Running& first, const Running& second) {
    return differenceOf(describeState(first.simulation), describeState(second.simulation));
}

/// The files at the top of a folder of the repository.
inline Files filesOf(const std::string& folder) {
    Files files;
    for (const auto& entry : std::filesystem::directory_iterator(test::sourcePath(folder)))
        if (entry.is_regular_file()) files[entry.path().filename()] = test::readFile(entry.path());
    return files;
}

/// With the first `from` in one file replaced.
inline Files edited(Files files, const std::string& path, const std::string& from, const std::string& to) {
    std::string& text = files.at(path);
    text.replace(text.find(from), from.size(), to);
    return files;
}

} // namespace rondo::sim
