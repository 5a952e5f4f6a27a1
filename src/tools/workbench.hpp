// The panels, and their places around the view.
#pragma once

#include "panels/console.hpp"
#include "panels/hierarchy.hpp"
#include "panels/inspector.hpp"
#include "panels/scripts.hpp"
#include "panels/trials.hpp"

#include <rondo/tools/tools.hpp>

#include <imgui.h>

namespace rondo::tools {

class Workbench {
public:
    /// With the tools closed it draws only a notice, which may open them.
    void draw(Desk& desk, std::span<const Panel> added, bool& isOpen);
    /// The left, top, right and bottom edges of what they last left for the game.
    [[nodiscard]] ImVec4 room() const { return room_; }

    Hierarchy hierarchy;
    Inspector inspector;
    Console console;
    Scripts scripts;
    Trials trials;

private:
    /// Gives the room that they leave.
    ImVec4 drawPanels(Desk& desk, std::span<const Panel> added);
    void drawTabs(Desk& desk, std::span<const Panel> added);

    float hierarchyWidth_ = 200, inspectorWidth_ = 280, tabsHeight_ = 224;
    ImVec4 room_;
};

} // namespace rondo::tools
