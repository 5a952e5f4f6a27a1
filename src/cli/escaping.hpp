// Keeps users' text as text, in a terminal, a shell command, a URL or XML.
#pragma once

#include <string>
#include <string_view>

namespace rondo::cli {

/// Spells out control characters other than tabs and line feeds, and bytes that are not UTF-8, as `\x1b`.
[[nodiscard]] std::string visible(std::string_view text);
/// Line feeds too.
[[nodiscard]] std::string visibleLine(std::string_view text);

/// One word of a command that the user may paste into a shell.
[[nodiscard]] std::string shellWord(std::string_view text);

/// A value in the query of a URL.
[[nodiscard]] std::string urlWord(std::string_view text);

/// For the inside of an element.
[[nodiscard]] std::string xmlText(std::string_view text);
/// For an attribute, between double quotes.
[[nodiscard]] std::string xmlAttribute(std::string_view text);

} // namespace rondo::cli
