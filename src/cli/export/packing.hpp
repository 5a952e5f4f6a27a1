// Writes a game's files as every target wants them: each model or picture "a.png" as "a.png.baked", and the rest as
// they are.
#pragma once

#include "survey.hpp"

#include <rondo/assets/source.hpp>

namespace rondo::cli {

struct Packed {
    std::size_t copied = 0, baked = 0;
    std::vector<std::string> leftOut; ///< Those of the survey that no model has read.
    std::vector<Error> warnings;
};

/// Where the files go. Each path is from the game's folder.
class Crate {
public:
    virtual ~Crate() = default;

    [[nodiscard]] virtual Status copy(const std::filesystem::path& folder, const std::string& path) = 0;
    [[nodiscard]] virtual Status write(const std::string& path, std::string bytes) = 0;
    /// Whether to go on, though the game mentions this file and it cannot be made.
    [[nodiscard]] virtual bool doWithout(const std::string& path, const Error& why) = 0;
};

/// A file that cannot be baked is an error if the game mentions it, and is otherwise left out with a warning.
[[nodiscard]] Result<Packed> packGame(const Survey& survey, const assets::Importer& importer,
                                      const std::filesystem::path& into);
[[nodiscard]] Result<Packed> packGame(const Survey& survey, const assets::Importer& importer, Crate& crate);

/// Whole, and from nowhere outside the folder.
[[nodiscard]] Result<std::string> readFileIn(const std::filesystem::path& folder, const std::string& path);

} // namespace rondo::cli
