// Small text helpers for messages.
#pragma once

#include <fmt/base.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace rondo {

namespace detail {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments);

struct Format {
    template <class... Args>
    [[nodiscard]] std::string operator()(fmt::format_string<const Args&...> pattern, const Args&... arguments) const {
        return formatArguments(pattern.str, fmt::make_format_args(arguments...));
    }
};

} // namespace detail

/// Like `std::format`, at a tenth of the compile time. It is an object so that a `std::string` argument cannot
/// bring `std::format` into the call.
inline constexpr detail::Format format;

/// The candidate that `word` is most likely a misspelling of, if any is close enough.
[[nodiscard]] std::optional<std::string_view> nearestWord(std::string_view word,
                                                          std::span<const std::string_view> candidates);

/// "did you mean 'x'?" for the nearest candidate, else a list of a few candidates, else nothing.
[[nodiscard]] std::string suggestWord(std::string_view word, std::span<const std::string_view> candidates);

/// `text` in single quotes, cut short if long, with control characters escaped: safe to put in a message.
[[nodiscard]] std::string quote(std::string_view text);

/// The length of the well-formed UTF-8 sequence that starts `text`, or 0 if there is none.
[[nodiscard]] std::size_t utf8SequenceLength(std::string_view text);

void appendUtf8(std::string& text, char32_t codePoint);

} // namespace rondo
