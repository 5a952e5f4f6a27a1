// Reads the tests that are data. README.md describes their form.
#pragma once

#include "game.hpp"

namespace rondo::drift {

/// One program, whose files keep the line numbers that they have in the test's own file.
struct Case {
    struct Comment {
        std::string file;
        std::uint32_t line = 0;
        std::string text; ///< From after its first "// ".
    };

    std::string place; ///< Where it begins, and its name.
    std::vector<ProgramFile> files;
    std::vector<Comment> comments;
};

/// Makes a test of each .drs file under a folder of tests/drift, which gives each of its cases to `check`.
bool registerCases(const char* suite, std::string_view folder, void (*check)(Case)) noexcept;

/// Takes `prefix` from the start of `text`, if it is there.
bool consume(std::string_view& text, std::string_view prefix);
/// The parts between separators, without the spaces around them.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separator);

} // namespace rondo::drift
