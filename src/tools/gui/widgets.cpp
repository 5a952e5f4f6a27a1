#include "gui/widgets.hpp"

#include "gui/gui.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace rondo::tools {
namespace {

constexpr std::size_t kLongestShown = 2000;

/// Never null, which ImGui would take for a text that has no end.
std::string_view shortened(std::string_view words) {
    return words.empty() ? "" : words.substr(0, kLongestShown);
}

std::string_view firstLine(std::string_view words) {
    return shortened(words.substr(0, std::min(words.find('\n'), kLongestShown)));
}

ImVec2 sizeOf(std::string_view words) {
    return ImGui::CalcTextSize(words.data(), words.data() + words.size());
}

void announceItem(std::string_view words) {
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    Gui::announce(words, {std::min((low.x + high.x) / 2, low.x + 40), std::min((low.y + high.y) / 2, low.y + 12)});
}

void showText(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
    announceItem(words);
}

/// Over an item that has been laid out already. Gives where it ends.
float write(ImVec2 place, std::string_view words, ImU32 color) {
    words = firstLine(words);
    ImGui::GetWindowDrawList()->AddText(place, ImGui::GetColorU32(color), words.data(), words.data() + words.size());
    const ImVec2 size = sizeOf(words);
    if (!words.empty()) Gui::announce(words, {place.x + std::min(size.x / 2, 20.0F), place.y + size.y / 2});
    return place.x + size.x;
}

void drawIcon(Icon icon, ImVec2 middle) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = ImGui::GetColorU32(kPlain);
    const auto bar = [&](float left, float width) {
        list.AddRectFilled({middle.x + left, middle.y - 5}, {middle.x + left + width, middle.y + 5}, color);
    };
    const auto arrow = [&](float base, float point) {
        const float side = point > base ? 5 : -5; // Smooth edges need the corners in clockwise order.
        list.AddTriangleFilled({middle.x + base, middle.y - side}, {middle.x + point, middle.y},
                               {middle.x + base, middle.y + side}, color);
    };
    switch (icon) {
    case Icon::Reset: return bar(-8, 2), arrow(1, -6), arrow(7, 0);
    case Icon::StepBack: return bar(3, 2), arrow(2, -5);
    case Icon::Play: return arrow(-4, 6);
    case Icon::Pause: return bar(-4, 3), bar(1, 3);
    case Icon::Step: return bar(-5, 2), arrow(-2, 5);
    }
}

} // namespace

void text(std::string_view words, ImU32 color) {
    showText(firstLine(words), color);
}

void wrappedText(std::string_view words, ImU32 color) {
    ImGui::PushTextWrapPos(0);
    showText(shortened(words), color);
    ImGui::PopTextWrapPos();
}

void trailingText(std::string_view words, ImU32 color) {
    ImGui::SameLine();
    const float spare = ImGui::GetContentRegionAvail().x - sizeOf(firstLine(words)).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
    text(words, color);
}

void tip(std::string_view words) {
    if (words.empty() || !ImGui::BeginItemTooltip()) return;
    ImGui::PushTextWrapPos(ImGui::GetFontSize() * 30);
    showText(shortened(words), kPlain);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool row(std::string_view words, bool selected, ImU32 color) {
    const ImVec2 place = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Selectable("##row", selected);
    write(place, words, color);
    return clicked;
}

bool branch(std::string_view words, std::string_view note, bool startsOpen, bool isHeading) {
    ImVec2 place = ImGui::GetCursorScreenPos();
    const ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_FramePadding |
                                     (startsOpen ? ImGuiTreeNodeFlags_DefaultOpen : 0) |
                                     (isHeading ? ImGuiTreeNodeFlags_Framed : 0);
    ImGui::PushStyleColor(ImGuiCol_Header, ink(0x212733));
    const bool isOpen = ImGui::TreeNodeEx("##branch", flags);
    ImGui::PopStyleColor();
    place = {place.x + ImGui::GetTreeNodeToLabelSpacing(), place.y + ImGui::GetStyle().FramePadding.y};
    write({write(place, words, isHeading ? kAccent : kPlain) + 8, place.y}, note, kDim);
    return isOpen;
}

void meter(std::string_view name, std::string_view amount, double share) {
    ImGui::BeginGroup();
    text(name);
    trailingText(amount);
    const ImVec2 low(ImGui::GetCursorScreenPos().x, ImGui::GetItemRectMax().y + 2);
    const float width = ImGui::GetContentRegionAvail().x;
    const float filled = share > 0 ? std::clamp(width * static_cast<float>(share), 2.0F, std::max(width, 2.0F)) : 0;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, {low.x + width, low.y + 3}, kGroove);
    list.AddRectFilled(low, {low.x + filled, low.y + 3}, share >= 0.9 ? kBad : share >= 0.5 ? kWarning : kGood);
    ImGui::Dummy({0, 1});
    ImGui::EndGroup();
}

bool searchField(const char* hint, std::string& typed, float width) {
    ImGui::SetNextItemWidth(width);
    const bool changed = ImGui::InputTextWithHint("##search", hint, &typed, ImGuiInputTextFlags_EscapeClearsAll);
    announceItem(hint);
    return changed;
}

bool button(const char* label, std::string_view help) {
    const bool clicked = ImGui::Button(label);
    announceItem(label);
    tip(help);
    return clicked;
}

bool menuItem(const char* label) {
    const bool chosen = ImGui::MenuItem(label);
    announceItem(label);
    return chosen;
}

void toggle(const char* label, bool& on, std::string_view help) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(on ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? ink(0x356294) : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    if (button(label, help)) on = !on;
    ImGui::PopStyleColor(2);
}

bool iconButton(Icon icon, const char* name, std::string_view shortcut) {
    const Id id(static_cast<std::size_t>(icon == Icon::Pause ? Icon::Play : icon));
    const bool clicked = ImGui::Button("##icon", {28, 0});
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    drawIcon(icon, {(low.x + high.x) / 2, (low.y + high.y) / 2});
    announceItem(name);
    if (ImGui::IsItemHovered()) tip(std::string(name).append("   ").append(shortcut));
    return clicked;
}

} // namespace rondo::tools
