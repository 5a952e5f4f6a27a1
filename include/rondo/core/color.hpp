#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rondo {

/// An sRGB colour, as in a colour picker, with each channel from 0 to 1.
struct Color {
    float r = 1, g = 1, b = 1, a = 1;

    /// From `0xRRGGBB`.
    [[nodiscard]] static constexpr Color hex(std::uint32_t rgb) {
        const auto channel = [rgb](int shift) { return static_cast<float>((rgb >> shift) & 0xff) / 255; };
        return {channel(16), channel(8), channel(0)};
    }
    /// From "#rgb", "#rrggbb" or "#rrggbbaa".
    [[nodiscard]] static std::optional<Color> parse(std::string_view text);

    bool operator==(const Color&) const = default;
};

} // namespace rondo
