// The panels, and their places around the view.
#pragma once

#include "panels/console.hpp"
#include "panels/hierarchy.hpp"
#include "panels/inspector.hpp"
#include "panels/scripts.hpp"
#include "panels/trials.hpp"

#include <rondo/tools/tools.hpp>

namespace rondo::tools {

class Workbench {
public:
    /// With the tools closed it draws only a notice, which may open them.
    void draw(Desk& desk, std::span<const Panel> added, bool& isOpen);

    Hierarchy hierarchy;
    Inspector inspector;
    Console console;
    Scripts scripts;
    Trials trials;

private:
    /// Gives the left and right edges of what they leave of the view.
    std::pair<float, float> drawPanels(Desk& desk, std::span<const Panel> added);
    void drawTabs(Desk& desk, std::span<const Panel> added);

    float hierarchyWidth_ = 200, inspectorWidth_ = 280, tabsHeight_ = 200;
};

} // namespace rondo::tools
