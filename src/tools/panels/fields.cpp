#include "panels/fields.hpp"

#include "gui/gui.hpp"
#include "gui/widgets.hpp"

#include <rondo/core/color.hpp>
#include <rondo/core/json_making.hpp>

#include <imgui_stdlib.h>

#include <algorithm>

namespace rondo::tools {
namespace {

using Kind = sim::Property::Kind;

void announceField(std::string_view value) {
    const ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    Gui::announce(value, {(low.x + high.x) / 2, (low.y + high.y) / 2});
}

/// Drag it, or click and type.
bool drawNumber(const sim::Property& property, Json& value, int digits) {
    const bool isWhole = property.kind == Kind::Whole;
    double number = value.number;
    const double step = std::max(std::abs(number) * 0.005, isWhole                               ? 0.2
                                                           : property.most - property.least <= 1 ? 0.004
                                                                                                 : 0.01);
    const char* pattern = isWhole ? "%.0f" : digits > 4 ? "%.6g" : "%.4g";
    const bool changed = ImGui::DragScalar("##number", ImGuiDataType_Double, &number,
                                           std::isfinite(step) ? static_cast<float>(std::min(step, 1e30)) : 1, nullptr,
                                           nullptr, pattern);
    announceField(format("{:.{}g}", value.number, digits));
    number = std::clamp(isWhole ? std::round(number) : number, property.least, property.most);
    if (!changed || !std::isfinite(number)) return false;
    value = jsonNumber(number);
    return true;
}

std::vector<Json*> partsOf(Json& value) {
    std::vector<Json*> parts;
    parts.reserve(value.items.size() + value.members.size());
    for (Json& item : value.items) parts.push_back(&item);
    for (JsonMember& member : value.members) parts.push_back(&member.value);
    return parts;
}

bool drawVector(const sim::Property& property, Json& value) {
    const std::vector<Json*> parts = partsOf(value);
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(parts.size()) - gap;
    bool changed = false;
    for (std::size_t i = 0; i < parts.size(); i++) {
        const Id id(i);
        if (i > 0) ImGui::SameLine(0, gap);
        ImGui::SetNextItemWidth(std::max(std::floor(width), 1.0F));
        changed |= drawNumber(property, *parts[i], 4);
    }
    return changed;
}

bool drawColor(Json& value) {
    const std::vector<Json*> parts = partsOf(value);
    const Color written = Color::parse(value.text).value_or(Color{});
    std::array channels{written.r, written.g, written.b, 1.0F};
    for (std::size_t i = 0; i < parts.size(); i++) channels[i] = static_cast<float>(parts[i]->number);
    const ImGuiColorEditFlags flags = ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
                                      (parts.empty() ? ImGuiColorEditFlags_NoAlpha : ImGuiColorEditFlags_AlphaBar);
    if (!ImGui::ColorEdit4("##color", channels.data(), flags)) return false;
    for (std::size_t i = 0; i < parts.size(); i++) *parts[i] = jsonNumber(channels[i]);
    const auto byte = [&](std::size_t i) { return std::lround(std::clamp(channels[i], 0.0F, 1.0F) * 255); };
    if (parts.empty()) value = jsonText(format("#{:02x}{:02x}{:02x}", byte(0), byte(1), byte(2)));
    return true;
}

bool drawChoice(const sim::Property& property, Json& value) {
    // The box's own preview would read "##" in the text.
    const ImVec2 corner = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool isOpen = ImGui::BeginCombo("##choice", "");
    list.AddText({corner.x + padding.x, corner.y + padding.y}, kPlain, value.text.c_str());
    if (!isOpen) {
        announceField(value.text);
        return false;
    }
    for (std::size_t i = 0; i < property.choices.size(); i++) {
        const Id id(i);
        if (row(property.choices[i], property.choices[i] == property.value.text)) value = jsonText(property.choices[i]);
    }
    ImGui::EndCombo();
    return value.text != property.value.text;
}

bool drawValue(const sim::Property& property, Json& value) {
    bool changed = false;
    switch (property.kind) {
    case Kind::Flag:
        changed = ImGui::Checkbox("##flag", &value.boolean);
        announceField(value.dump());
        return changed;
    case Kind::Number:
    case Kind::Whole: return drawNumber(property, value, 6);
    case Kind::Text:
        changed = ImGui::InputText("##text", &value.text, ImGuiInputTextFlags_AutoSelectAll);
        announceField(value.text);
        return changed;
    case Kind::Choice: return drawChoice(property, value);
    case Kind::Vector: return drawVector(property, value);
    case Kind::Color: return drawColor(value);
    case Kind::Group:
    case Kind::Fixed: break;
    }
    const std::string spelt = value.kind == Json::Kind::String ? value.text : value.dump();
    text(spelt, kDim);
    tip(spelt);
    return false;
}

} // namespace

std::optional<Json> drawField(const sim::Property& property) {
    Json value = property.value;
    ImGui::SetNextItemWidth(-FLT_MIN);
    return drawValue(property, value) ? std::optional(std::move(value)) : std::nullopt;
}

} // namespace rondo::tools
