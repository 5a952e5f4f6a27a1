// Colours as commands and snapshots write them: "#rrggbb".
#pragma once

#include <rondo/behaviors/presentation.hpp>
#include <rondo/core/text.hpp>

#include <charconv>

namespace rondo::behaviors {

[[nodiscard]] inline std::optional<Rgb> parseRgb(const Json& json) {
    const std::string& text = json.text;
    if (json.kind != Json::Kind::String || text.size() != 7 || text[0] != '#') return std::nullopt;
    Rgb color = 0;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data() + 1, end, color, 16).ptr == end ? std::optional(color) : std::nullopt;
}

[[nodiscard]] inline std::string formatRgb(Rgb color) {
    return format("#{:06x}", color);
}

} // namespace rondo::behaviors
