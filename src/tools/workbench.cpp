#include "workbench.hpp"

#include "gui/gui.hpp"
#include "gui/widgets.hpp"
#include "panels/notice.hpp"
#include "panels/profiler.hpp"
#include "panels/timeline.hpp"

#include <algorithm>

namespace rondo::tools {
namespace {

constexpr float kGap = 6, kSmallest = 90, kNoticeWidth = 520;
constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                    ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing;

void window(const char* name, ImVec2 low, ImVec2 high, const auto& draw, ImGuiWindowFlags flags = 0) {
    if (high.x <= low.x || high.y <= low.y) return;
    ImGui::SetNextWindowPos(low);
    ImGui::SetNextWindowSize({high.x - low.x, high.y - low.y});
    if (ImGui::Begin(name, nullptr, kFixed | flags)) draw();
    ImGui::End();
}

/// A strip along a panel's edge. Gives how far it has just been dragged.
ImVec2 grip(const char* name, ImVec2 low, ImVec2 high) {
    ImVec2 moved;
    const auto draw = [&] {
        ImGui::InvisibleButton(name, ImGui::GetWindowSize());
        if (ImGui::IsItemActive()) moved = ImGui::GetIO().MouseDelta;
        if (ImGui::IsItemActive() || ImGui::IsItemHovered())
            ImGui::GetWindowDrawList()->AddRectFilled(low, high, ink(0x5cb3ff, 0x90), 3);
    };
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    window(name, low, high, draw, ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
    return moved;
}

void tab(const char* title, bool isWanted, const auto& draw) {
    const bool isShown = ImGui::BeginTabItem(title, nullptr, isWanted ? ImGuiTabItemFlags_SetSelected : 0);
    Gui::announce(title, {ImGui::GetItemRectMin().x + 12, ImGui::GetItemRectMin().y + 10});
    if (!isShown) return;
    draw();
    ImGui::EndTabItem();
}

} // namespace

void Workbench::draw(Desk& desk, std::span<const Panel> added, bool& isOpen) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    room_ = isOpen ? drawPanels(desk, added) : ImVec4(0, 0, size.x, size.y);
    if (!hasNotice(desk, isOpen)) return;
    const float left = room_.x, right = room_.z;
    const bool isBrief = !desk.playing->failure() && !desk.playing->refusal();
    ImGui::SetNextWindowPos({(left + right) / 2, room_.y + kGap}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({isBrief ? 0 : std::clamp(right - left - 2 * kGap, kSmallest, kNoticeWidth), 0});
    if (ImGui::Begin("notice", nullptr, kFixed)) isOpen |= drawNotice(desk);
    ImGui::End();
}

ImVec4 Workbench::drawPanels(Desk& desk, std::span<const Panel> added) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float bar = size.y - kGap - ImGui::GetFrameHeight() - 2 * ImGui::GetStyle().WindowPadding.y;
    const float bottom = bar - kGap;
    window("timeline", {kGap, bar}, {size.x - kGap, size.y - kGap}, [&] { drawTimeline(desk); });

    // A small window squeezes the panels, and they get their sizes back when it grows.
    const auto fitted = [](float wanted, float room) { return std::floor(std::min(wanted, room)); };
    const auto resize = [](float& wanted, float shown, float moved) {
        if (moved != 0) wanted = std::max(shown + moved, kSmallest);
    };
    float left = 0, right = size.x - kGap;
    if (desk.showsInspector) {
        const float width = fitted(inspectorWidth_, size.x * 0.4F);
        window("inspector", {right - width, kGap}, {right, bottom}, [&] { inspector.draw(desk); });
        right -= width + kGap;
        resize(inspectorWidth_, width, -grip("inspector's edge", {right, kGap}, {right + kGap, bottom}).x);
    }
    float top = bar;
    if (desk.showsTabs) {
        const float height = fitted(tabsHeight_, bottom * 0.8F);
        top = bottom - height;
        window("tabs", {kGap, top}, {right, bottom}, [&] { drawTabs(desk, added); });
        resize(tabsHeight_, height, -grip("tabs' edge", {kGap, top - kGap}, {right, top}).y);
    }
    if (desk.showsHierarchy) {
        const float width = fitted(hierarchyWidth_, size.x * 0.3F);
        left = kGap + width;
        window("hierarchy", {kGap, kGap}, {left, top - kGap}, [&] { hierarchy.draw(desk); });
        resize(hierarchyWidth_, width, grip("hierarchy's edge", {left, kGap}, {left + kGap, top - kGap}).x);
    }
    return {left + kGap, kGap, right, top - kGap};
}

void Workbench::drawTabs(Desk& desk, std::span<const Panel> added) {
    if (!ImGui::BeginTabBar("tabs")) return;
    const std::optional<Tab> wanted = std::exchange(desk.wantedTab, std::nullopt);
    tab("Console", wanted == Tab::Console, [&] { console.draw(desk); });
    tab("Scripts", wanted == Tab::Scripts, [&] { scripts.draw(desk); });
    tab("Profiler", wanted == Tab::Profiler, [&] { drawProfiler(desk); });
    tab("Run 10 s", wanted == Tab::Trial, [&] { trials.draw(desk); });
    for (const Panel& panel : added) tab(panel.title.c_str(), false, panel.draw);
    ImGui::EndTabBar();
}

} // namespace rondo::tools
