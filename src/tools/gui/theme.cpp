#include "gui/theme.hpp"

#include <initializer_list>

namespace rondo::tools {

void applyTheme() {
    ImGuiStyle& style = ImGui::GetStyle();
    ImGui::StyleColorsDark(&style);
    style.FontSizeBase = 14;
    style.WindowPadding = {8, 8};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.ItemInnerSpacing = {3, 3};
    style.CellPadding = {4, 2};
    style.IndentSpacing = 12;
    style.ScrollbarSize = 10;
    style.WindowBorderSize = style.ChildBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
    style.TabBarOverlineSize = 0;

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(kPlain, {ImGuiCol_Text});
    paint(kDim, {ImGuiCol_TextDisabled});
    paint(ink(0x161a22), {ImGuiCol_WindowBg});
    paint(ink(0x1d222c), {ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_Tab, ImGuiCol_TableHeaderBg});
    paint(ink(0xffffff, 0x06), {ImGuiCol_TableRowBgAlt});
    paint(kGroove, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TabSelected,
                    ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    paint(ink(0x384152), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered,
                          ImGuiCol_ScrollbarGrab});
    paint(ink(0x2b5078), {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive,
                          ImGuiCol_TextSelectedBg});
    paint(kAccent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered,
                    ImGuiCol_SeparatorActive});
}

} // namespace rondo::tools
