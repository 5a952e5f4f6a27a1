// A game of one file that a test edits while it runs.
#pragma once

#include "game.hpp"

#include <rondo/core/json.hpp>

namespace rondo::drift {

using Replacements = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// Each text to be replaced must be there.
inline std::string replaced(std::string_view original, Replacements replacements) {
    std::string text(original);
    for (const auto& [from, to] : replacements) {
        EXPECT_TRUE(text.contains(from)) << from;
        for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
            text.replace(at, from.size(), to);
    }
    return text;
}

struct Edited : Game {
    explicit Edited(std::string_view text, const Options& options = {})
        : Game({ProgramFile{"a.drs", std::string(text)}}, options), source(text) {
        EXPECT_TRUE(systems) << messages();
    }

    /// "ok" and the codes of any warnings, or the first error's code and line. A refusal must change nothing.
    std::string edit(Replacements replacements) {
        const std::string text = replaced(source, replacements), before = state();
        if (!reload({{"a.drs", text}})) {
            EXPECT_EQ(state(), before);
            const Error& error = *diagnostics.firstError();
            return format("{} at {}", error.code, error.where.line);
        }
        source = text;
        std::string result = "ok";
        for (const Error& warning : diagnostics.all()) result += " " + warning.code;
        return result;
    }
    [[nodiscard]] std::string state() const { return toJson(world) + toJson(*systems); }
    [[nodiscard]] testing::AssertionResult shows(std::string_view part) const {
        return state().contains(part) ? testing::AssertionSuccess() : testing::AssertionFailure() << state();
    }

    std::string source;
};

} // namespace rondo::drift
