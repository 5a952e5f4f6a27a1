// Splits DriftScript text into tokens.
#pragma once

#include "syntax/report.hpp"

namespace rondo::drift {

struct Token {
    enum class Kind : std::uint8_t { End, Name, Keyword, Annotation, Number, String, Symbol };

    Kind kind = Kind::End;
    bool startsLine = false;
    Span span;
    std::string_view text; ///< As written: with a number's unit, a string's quotes, an annotation's `@`.
};

inline constexpr std::size_t kMaxSourceSize = 4 << 20, kMaxTokens = 1'000'000;

/// The last token is an `End`. Soft keywords, such as `system`, are names.
[[nodiscard]] std::vector<Token> tokenize(const Reporter& reporter);

[[nodiscard]] std::span<const std::string_view> reservedWords();
/// Words that are keywords in one place, and names everywhere else.
[[nodiscard]] std::span<const std::string_view> softKeywords();
[[nodiscard]] std::vector<std::string_view> unitNames();
[[nodiscard]] bool isPrimitiveType(std::string_view word);
[[nodiscard]] bool isIdentifier(std::string_view text);
/// The value of a `Number` token, rescaled by its unit.
[[nodiscard]] double numberValue(std::string_view token);
/// The unit of a `Number` token, or nothing.
[[nodiscard]] std::string_view numberUnit(std::string_view token);
/// The value of a `String` token, with its escapes decoded.
[[nodiscard]] std::string stringValue(std::string_view token);

} // namespace rondo::drift
