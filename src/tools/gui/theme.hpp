// How the tools look.
#pragma once

#include <imgui.h>

#include <cstdint>

namespace rondo::tools {

/// From `0xRRGGBB`.
[[nodiscard]] constexpr ImU32 ink(std::uint32_t rgb, std::uint32_t alpha = 0xff) {
    return IM_COL32(rgb >> 16 & 0xff, rgb >> 8 & 0xff, rgb & 0xff, alpha);
}

inline constexpr ImU32 kPlain = ink(0xdde2ea), kDim = ink(0x8a93a3), kAccent = ink(0x5cb3ff), kGood = ink(0x7fd69a),
                       kWarning = ink(0xf2c46b), kBad = ink(0xff7b80), kGroove = ink(0x2a303c);

/// Both act on the current context.
void applyTheme();
void addFonts();

/// Text has a fixed width while this lasts.
class CodeFont {
public:
    CodeFont();
    CodeFont(const CodeFont&) = delete;
    CodeFont& operator=(const CodeFont&) = delete;
    ~CodeFont() { ImGui::PopFont(); }
};

} // namespace rondo::tools
