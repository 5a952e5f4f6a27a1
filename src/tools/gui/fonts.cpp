#include "gui/theme.hpp"

#include <span>

namespace rondo::tools {
namespace {

// NOLINTBEGIN(clang-diagnostic-c23-extensions)
constexpr unsigned char kPanelFont[] = {
#embed RONDO_PANEL_FONT
};
constexpr unsigned char kCodeFont[] = {
#embed RONDO_CODE_FONT
};
// NOLINTEND(clang-diagnostic-c23-extensions)

void addFont(std::span<const unsigned char> file) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    // One texel a pixel, or the renderer would sample a smaller mipmap and blur it.
    config.OversampleH = config.OversampleV = 1;
    config.PixelSnapH = true;
    config.RasterizerMultiply = 1.2F; // Light letters on a dark ground look thin.
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(file.data()), static_cast<int>(file.size()),
                                               0, &config);
}

} // namespace

void addFonts() {
    addFont(kPanelFont);
    addFont(kCodeFont);
}

CodeFont::CodeFont() {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1], 0);
}

} // namespace rondo::tools
