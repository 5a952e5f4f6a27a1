// Errors that name a place in a user's file.
//
//     Result<int> parse(const SourceFile& file) {
//         if (file.text().empty()) return fail("demo.empty", "the file is empty", file.locate(0));
//         RONDO_TRY(checkSomething(file));
//         return 1;
//     }
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

namespace rondo {

struct SourceLocation {
    std::string file;         ///< Relative to the game's folder. Empty if the error has no place.
    std::uint32_t line = 0;   ///< From 1; 0 if unknown.
    std::uint32_t column = 0; ///< From 1, in characters; 0 if unknown.
    std::uint32_t length = 1; ///< How many characters to underline.

    bool operator==(const SourceLocation&) const = default;
};

enum class Severity : std::uint8_t {
    Warning,
    Error, ///< Bad input, a throw or a trap. A game can be told to keep going after the last two.
    Limit, ///< Work, heap, stack or entities ran out. This always stops a game.
};

struct Error {
    std::string code; ///< Stable, unlike the message: "json.syntax", "js.work-limit", "DS0205".
    std::string message;
    SourceLocation where;
    std::string hint; ///< A likely fix.
    Severity severity = Severity::Error;
    std::string rule;                  ///< What was running: "script 'spin'", "system Fall".
    std::string entity;                ///< The entity it ran on, by `World::label`.
    std::optional<std::uint64_t> tick; ///< The tick that failed.
    std::vector<std::string> trace;    ///< The callers, innermost first, each as "name (file:line:column)".
};

template <class T>
using Result = std::expected<T, Error>;
using Status = Result<void>;

[[nodiscard]] std::unexpected<Error> fail(std::string code, std::string message, SourceLocation where = {},
                                          std::string hint = {});

/// Errors and warnings from a step that reports several at once, such as compiling a file.
class Diagnostics {
public:
    /// Keeps the first 50 errors and 50 warnings; more would bury the first.
    void add(Error error);
    void error(std::string code, std::string message, SourceLocation where = {}, std::string hint = {});
    void warning(std::string code, std::string message, SourceLocation where = {}, std::string hint = {});

    /// Counts those that were not kept too.
    [[nodiscard]] std::size_t errorCount() const { return errors_; }
    [[nodiscard]] bool hasErrors() const { return errors_ > 0; }
    [[nodiscard]] const Error* firstError() const;
    [[nodiscard]] const std::vector<Error>& all() const { return all_; }

private:
    std::vector<Error> all_;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
};

} // namespace rondo

/// Returns the error of a failed `Result` from the enclosing function.
#define RONDO_TRY(result)                                                                                              \
    do {                                                                                                               \
        if (auto&& rondoTried = (result); !rondoTried) [[unlikely]]                                                    \
            return std::unexpected(std::move(rondoTried.error()));                                                     \
    } while (false)
