#include <rondo/core/color.hpp>

#include <charconv>

namespace rondo {

std::optional<Color> Color::parse(std::string_view text) {
    if (!text.starts_with('#')) return std::nullopt;
    text.remove_prefix(1);
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, bits, 16).ptr != end) return std::nullopt;
    switch (text.size()) {
    case 3: return hex(((bits & 0xf00) << 8 | (bits & 0xf0) << 4 | (bits & 0xf)) * 0x11);
    case 6: return hex(bits);
    case 8: {
        Color color = hex(bits >> 8);
        color.a = hex(bits).b;
        return color;
    }
    default: return std::nullopt;
    }
}

} // namespace rondo
