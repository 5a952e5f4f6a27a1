// Decides which files of a game's folder go into an export. A script can make up a path as it runs, so they are all
// those of a kind that a game can load, and not only those that it has been seen to.
#pragma once

#include <rondo/core/error.hpp>

#include <filesystem>

namespace rondo::sim {
class Simulation;
}

namespace rondo::cli {

struct Survey {
    static constexpr std::size_t kMostFiles = 100'000;

    enum class Kind : std::uint8_t {
        Plain,   ///< A script, a sound, a font: copied as it is.
        Model,   ///< Baked.
        Picture, ///< Baked, unless it is there only for a model.
        Unknown, ///< Baked if it can be, and otherwise copied.
    };
    struct File {
        std::string path;
        Kind kind = Kind::Plain;
    };

    std::filesystem::path folder;
    std::vector<File> files;          ///< In order of kind, then of path.
    std::vector<std::string> leftOut; ///< Of no kind that a game loads. Tests and editors' files go without saying.
    std::vector<std::string> folders; ///< Those that were looked in. The game's own is "".
    std::string text;                 ///< Of the game file and all scripts.

    /// Whether the game file or a script has this in it.
    [[nodiscard]] bool mentions(const std::filesystem::path& name) const { return text.contains(name.native()); }
};

/// Of a game that has loaded, or has read its entry and then failed to.
[[nodiscard]] Result<Survey> surveyGame(const sim::Simulation& simulation);

} // namespace rondo::cli
