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

/// A file that cannot be baked is an error if the game mentions it, and is otherwise left out with a warning.
[[nodiscard]] Result<Packed> packGame(const Survey& survey, const assets::Importer& importer,
                                      const std::filesystem::path& into);

} // namespace rondo::cli
