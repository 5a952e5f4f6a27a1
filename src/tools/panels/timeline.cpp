#include "panels/timeline.hpp"

#include "gui/gui.hpp"
#include "gui/widgets.hpp"
#include "wording.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::tools {
namespace {

constexpr float kClockWidth = 132, kSwitchesWidth = 352, kKnobRadius = 6;

void drawButtons(Desk& desk) {
    player::Playing& playing = *desk.playing;
    const bool isHeld = playing.isHeld();
    if (iconButton(Icon::Reset, "Reset to tick 0", "F8")) playing.reset();
    ImGui::SameLine(0, 3);
    if (iconButton(Icon::StepBack, "Step back", "F6, or a second with Shift")) stepBy(desk, -1);
    ImGui::SameLine(0, 3);
    if (iconButton(isHeld ? Icon::Play : Icon::Pause, isHeld ? "Play on" : "Pause", "F5")) playing.hold(!isHeld);
    ImGui::SameLine(0, 3);
    if (iconButton(Icon::Step, "Step", "F7, or a second with Shift")) stepBy(desk, 1);
}

void drawTrack(Desk& desk, float width) {
    const sim::History& history = desk.simulation().history();
    const auto last = static_cast<double>(std::max<std::uint64_t>(history.lastTick(), 1));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float left = corner.x + kKnobRadius, length = width - 2 * kKnobRadius;
    const float y = corner.y + ImGui::GetFrameHeight() / 2;
    const auto placeOf = [&](std::uint64_t tick) {
        return left + length * static_cast<float>(static_cast<double>(tick) / last);
    };

    ImGui::InvisibleButton("track", {width, ImGui::GetFrameHeight()});
    Gui::announce("Timeline", {left + length / 2, y});
    const double share = std::clamp((ImGui::GetMousePos().x - left) / length, 0.0F, 1.0F);
    const auto pointed = std::min(static_cast<std::uint64_t>(std::round(share * last)), history.lastTick());
    if (ImGui::IsItemActive() && (pointed != desk.simulation().tick() || !desk.playing->isHeld()))
        desk.playing->seek(pointed);
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) tip(format("tick {}", withCommas(pointed)));

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float now = placeOf(desk.simulation().tick());
    list.AddRectFilled({left, y - 2}, {left + length, y + 2}, ink(0x4a5468), 2);
    list.AddRectFilled({left, y - 2}, {now, y + 2}, kAccent, 2);
    const auto mark = [&](std::uint64_t tick, float top, ImU32 color) {
        const float x = std::floor(placeOf(tick));
        if (tick <= history.lastTick()) list.AddRectFilled({x - 1, y + top}, {x + 1, y + top + 5}, color);
    };
    for (const sim::LoggedReload& reload : history.reloads()) mark(reload.tick, -9, kGood);
    for (const std::uint64_t tick : desk.editedTicks)
        if (tick < history.inputCount() && !history.inputAt(tick).edits.empty()) mark(tick, 4, kWarning);
    list.AddCircleFilled({now, y}, kKnobRadius, desk.playing->failure() ? kBad : kPlain);
}

void drawClock(const Desk& desk) {
    const std::uint64_t tick = desk.simulation().tick(), tenths = tick * 10 / desk.world().ticksPerSecond();
    ImGui::AlignTextToFramePadding();
    text(format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10));
    ImGui::SameLine(0, 8);
    text(format("tick {}", withCommas(tick)), kDim);
}

void drawSwitches(Desk& desk) {
    const auto add = [](const char* label, bool& on, std::string_view help, float gap) {
        toggle(label, on, help);
        ImGui::SameLine(0, gap);
    };
    add("Pick", desk.picks, "A click in the view selects an entity. Otherwise it goes to the game.", 3);
    add("Colliders", desk.showsColliders, "Their outlines   F2", 3);
    add("Lines", desk.showsLines, "The debug lines that rules draw   F3", 12);
    add("Hierarchy", desk.showsHierarchy, {}, 3);
    add("Panels", desk.showsTabs, {}, 3);
    toggle("Inspector", desk.showsInspector, {});
}

} // namespace

void stepBy(Desk& desk, std::int64_t ticks) {
    const auto now = static_cast<std::int64_t>(desk.simulation().tick());
    const auto last = static_cast<std::int64_t>(desk.simulation().history().lastTick());
    if (ticks == 1 || (ticks > 0 && now == last)) return desk.playing->stepOnce();
    desk.playing->seek(static_cast<std::uint64_t>(std::clamp<std::int64_t>(now + ticks, 0, last)));
}

void drawTimeline(Desk& desk) {
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    const float switches = right > 2 * kSwitchesWidth ? right - kSwitchesWidth : right + 20;
    if (desk.playing->canSteer()) {
        drawButtons(desk);
        ImGui::SameLine(0, 10);
        drawTrack(desk, std::max(std::min(switches, right) - kClockWidth - ImGui::GetCursorPosX(), 40.0F));
        ImGui::SameLine(0, 10);
    }
    drawClock(desk);
    ImGui::SameLine(switches);
    drawSwitches(desk);
}

} // namespace rondo::tools
