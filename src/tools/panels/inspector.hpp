// The values of the selected entity, to read, to edit and to keep.
#pragma once

#include "desk.hpp"
#include "throttle.hpp"

#include <rondo/sim/inspection.hpp>

namespace rondo::tools {

class Inspector {
public:
    void draw(Desk& desk);

private:
    void drawHeading(const Desk& desk) const;
    void drawChildren(Desk& desk, sim::Property& group, int depth);
    void drawGroup(Desk& desk, sim::Property& group, int depth);
    void drawValue(Desk& desk, sim::Property& property);
    void drawMenu(Desk& desk, const sim::Edit& present);
    void drawFooter(Desk& desk);

    /// Hands the draft to the game.
    void submit(Desk& desk);
    void write(Desk& desk, const std::vector<sim::Edit>& edits);

    Entity entity_;
    sim::Property properties_;
    Throttle throttle_;
    sim::Edit here_; ///< The entity, and the path of what is being drawn.

    std::optional<sim::Edit> draft_;   ///< What is typed takes effect only once the typing is over.
    std::vector<sim::Edit> unwritten_; ///< The last edit of each value that the game file has a place for.
    std::string outcome_;              ///< Of the last writing.
    bool writingFailed_ = false;
    float footerHeight_ = 0; ///< In the last frame.
};

} // namespace rondo::tools
