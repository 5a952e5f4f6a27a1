#include "panels/profiler.hpp"

#include "gui/widgets.hpp"
#include "panels/costs.hpp"
#include "wording.hpp"

#include <rondo/core/text.hpp>
#include <rondo/render/renderer.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::tools {
namespace {

constexpr float kSummaryWidth = Profile::kRecentTicks + 14, kGraphHeight = 34;

/// The simulation's names for them, in their order.
constexpr std::array<std::string_view, 7> kPhases{"edits",   "behaviors",           "script classes", "systems",
                                                  "physics", "the end of the tick", "history"};

std::string millisecondsOf(double milliseconds) {
    return format("{:.{}f} ms", milliseconds, milliseconds < 1 ? 3 : 2);
}

/// A bar for each recent tick, red if it took longer than a tick lasts.
void drawGraph(const Profile& profile, double allowed) {
    float tallest = 0.01F;
    for (std::size_t age = 0; age < Profile::kRecentTicks; age++) tallest = std::max(tallest, profile.recent(age));
    const ImVec2 low = ImGui::GetCursorScreenPos(), high(low.x + Profile::kRecentTicks, low.y + kGraphHeight);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(low, high, ink(0x0f1218));
    for (std::size_t age = 0; age < Profile::kRecentTicks; age++) {
        const float right = high.x - static_cast<float>(age), took = profile.recent(age);
        list.AddRectFilled({right - 1, high.y - std::ceil(kGraphHeight * took / tallest)}, {right, high.y},
                           took > allowed ? kBad : kAccent);
    }
    ImGui::Dummy({Profile::kRecentTicks, kGraphHeight});
    tip(format("The last {} ticks. The slowest took {}.", Profile::kRecentTicks, millisecondsOf(tallest)));
}

void drawFigure(std::string_view name, std::string_view figure) {
    text(name);
    trailingText(figure);
}

void drawSummary(Desk& desk) {
    const Profile& profile = desk.profile;
    const double allowed = 1000 * desk.world().dt(), taken = profile.whole().usual.milliseconds;
    text(format("A tick takes {}", millisecondsOf(taken)), taken > allowed ? kBad : kAccent);
    trailingText(format("of {:.1f}", allowed));
    drawGraph(profile, allowed);
    const Profile::Entries& phases = profile.entries(ZoneKind::Phase);
    for (const std::string_view name : kPhases)
        if (const auto phase = phases.find(name); phase != phases.end())
            drawFigure(name, millisecondsOf(phase->second.usual.milliseconds));

    ImGui::Separator();
    const render::FrameStats& frame = desk.playing->renderer().stats();
    const float rate = ImGui::GetIO().Framerate; // It is told of no frame longer than a tenth of a second.
    drawFigure("frames a second", rate < 10.5F ? "10 or fewer" : format("{:.0f}", rate));
    drawFigure("draw calls", withCommas(frame.drawCalls + frame.shadowCalls));
    drawFigure("triangles", withCommas(frame.triangles));
    drawFigure("sprites", withCommas(frame.sprites));
    drawFigure("history's keyframes", roughBytes(static_cast<double>(desk.simulation().history().memoryUsed())));
    if (button("Start afresh", "Forgets the slowest and the costliest")) desk.profile = {};
}

void drawRules(const Profile& profile) {
    std::vector<RuleCost> rules = rulesOf(profile);
    std::ranges::stable_sort(rules, std::greater(),
                             [](const RuleCost& rule) { return rule.entry->usual.milliseconds; });
    constexpr std::array kColumns{"Rule", "Kind", "A tick", "Slowest", "Calls", "Work", "Of limit"};
    if (!ImGui::BeginTable("rules", kColumns.size(), ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn(kColumns[0], ImGuiTableColumnFlags_WidthStretch);
    for (const char* name : std::span(kColumns).subspan(1))
        ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthFixed, 54);
    ImGui::PushStyleColor(ImGuiCol_Text, kDim);
    ImGui::TableHeadersRow();
    ImGui::PopStyleColor();
    eachVisibleRow(rules.size(), [&](std::size_t index) {
        const auto& [name, kind, entry] = rules[index];
        const bool isMetered = entry->limit > 0;
        for (const std::string& cell :
             {std::string(name), std::string(kind), millisecondsOf(entry->usual.milliseconds),
              millisecondsOf(entry->slowest), roughCount(entry->usual.calls),
              isMetered ? roughCount(entry->usual.work) : "", isMetered ? percent(entry->mostOfLimit) : ""}) {
            ImGui::TableNextColumn();
            text(cell, cell == kind ? kDim : kPlain);
        }
    });
    ImGui::EndTable();
}

} // namespace

void drawProfiler(Desk& desk) {
    if (ImGui::BeginChild("summary", {kSummaryWidth, 0})) drawSummary(desk);
    ImGui::EndChild();
    ImGui::SameLine();
    drawRules(desk.profile);
}

} // namespace rondo::tools
