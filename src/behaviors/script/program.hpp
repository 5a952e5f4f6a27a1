// A script behavior as the game file gives it.
#pragma once

#include "script_runner.hpp"

namespace rondo::behaviors::script {

struct Code;

/// Where a script's text is written: in a file of its own, or in a string of the game file.
struct Origin {
    const SourceFile* file = nullptr;
    std::uint32_t offset = 0, size = 0; ///< Those of the string, quotes included. Zero for a whole file.

    /// The place of a byte of the script's text.
    [[nodiscard]] SourceLocation locate(std::size_t at) const;
};

struct Program {
    Origin origin;
    SourceLocation place; ///< Where its text starts.
    std::string label;    ///< For a profiler: its file, with the line of one that is inline.
    std::string params;   ///< Packed, or empty if it declares none.
    std::uint32_t maxCommands = 16;
    double maxTickMs = 8;
    bool runsWhilePaused = false;
    Code* code = nullptr; ///< Shared by all programs with the same text.

    /// The work that one call may do.
    [[nodiscard]] std::uint64_t budget() const;
    /// For `Error::rule`.
    [[nodiscard]] std::string ruleName() const;
};

struct ProgramText {
    Program program; ///< With no code yet.
    std::string_view text;
};

[[nodiscard]] Result<ProgramText> readProgram(const Json& behavior, const SourceFile& document, SourceFiles& files,
                                              const ParamScope& scope);

} // namespace rondo::behaviors::script
