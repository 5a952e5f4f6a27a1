#include "panels/hierarchy.hpp"

#include "gui/widgets.hpp"
#include "wording.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::tools {
namespace {

constexpr float kArrowWidth = 14;
constexpr int kDeepestIndent = 10;

void drawArrow(ImVec2 corner, bool isOpen) {
    const float x = corner.x + 5, y = corner.y + ImGui::GetTextLineHeight() / 2;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (isOpen)
        list.AddTriangleFilled({x - 4, y - 2}, {x + 4, y - 2}, {x, y + 3}, kDim);
    else
        list.AddTriangleFilled({x - 2, y - 4}, {x + 3, y}, {x - 2, y + 4}, kDim);
}

} // namespace

std::string titleOf(const sim::Simulation& simulation, Entity entity) {
    const World& world = simulation.world();
    if (entity == World::root()) return format("Scene: {}", simulation.sceneId());
    // The copies of a template share a name, and their ids tell them apart.
    const std::string_view name = world.name(entity), id = world.id(entity);
    return name.empty() || id.contains('#') || id.contains('@') ? world.label(entity) : std::string(name);
}

void Hierarchy::draw(Desk& desk) {
    const World& world = desk.world();
    text("Hierarchy", kDim);
    trailingText(search_.empty() ? withCommas(world.entityCount()) : withCommas(list_.rows().size()) + " found");
    if (searchField("Name, tag or component", search_)) throttle_.hurry();
    const bool follows = std::exchange(desk.wantsSelectionShown, false);
    if (follows) {
        list_.reveal(world, desk.selected);
        throttle_.hurry();
    }
    throttle_.run(desk.revision, [&] { list_.rebuild(world, search_); });

    if (ImGui::BeginChild("rows")) {
        if (follows) scrollTo(desk.selected);
        eachVisibleRow(list_.rows().size(), [&](std::size_t index) { drawRow(desk, list_.rows()[index]); });
    }
    ImGui::EndChild();
}

void Hierarchy::scrollTo(Entity entity) const {
    const auto found = std::ranges::find(list_.rows(), entity, &EntityList::Row::entity);
    if (!entity || found == list_.rows().end()) return;
    const float line = ImGui::GetTextLineHeightWithSpacing(), height = ImGui::GetWindowHeight();
    const float top = static_cast<float>(found - list_.rows().begin()) * line;
    if (top < ImGui::GetScrollY() || top + line > ImGui::GetScrollY() + height) ImGui::SetScrollY(top - height / 2);
}

void Hierarchy::drawRow(Desk& desk, const EntityList::Row& line) {
    const World& world = desk.world();
    const float left = ImGui::GetCursorPosX() + static_cast<float>(std::min<int>(line.depth, kDeepestIndent)) * 10;
    bool toggles = false;
    if (line.hasChildren) {
        ImGui::SetCursorPosX(left);
        drawArrow(ImGui::GetCursorScreenPos(), line.isOpen);
        toggles = ImGui::InvisibleButton("arrow", {kArrowWidth - 2, ImGui::GetTextLineHeight()});
        ImGui::SameLine();
    }
    ImGui::SetCursorPosX(left + kArrowWidth);
    if (!line.entity) {
        const EntityList::Crowd& crowd = list_.crowdOf(line);
        toggles |= row(format("{} × {}", withCommas(crowd.size), crowd.name), false, kAccent);
    } else if (!world.alive(line.entity)) {
        text("(gone)", kDim);
    } else if (row(titleOf(desk.simulation(), line.entity), line.entity == desk.selected,
                   world.active(line.entity) ? kPlain : kDim)) {
        desk.selected = line.entity;
    }
    if (!toggles) return;
    list_.toggle(line);
    throttle_.hurry();
}

} // namespace rondo::tools
