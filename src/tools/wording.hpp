// Numbers and places as the panels spell them, and searching in what they show.
#pragma once

#include <rondo/core/error.hpp>

#include <string_view>

namespace rondo::tools {

/// "12,345".
[[nodiscard]] std::string withCommas(std::uint64_t count);
/// "12.3 k", "30 M".
[[nodiscard]] std::string roughCount(double count);
/// "102 KiB", "1.5 MiB".
[[nodiscard]] std::string roughBytes(double bytes);
/// "0.02%", "45%".
[[nodiscard]] std::string percent(double share);
/// "file:line", or nothing.
[[nodiscard]] std::string placeOf(const SourceLocation& where);
/// Its place, message and culprit, on one line.
[[nodiscard]] std::string summaryOf(const Error& error);

/// Capitals make no difference, in ASCII.
[[nodiscard]] bool mentions(std::string_view text, std::string_view sought);

} // namespace rondo::tools
