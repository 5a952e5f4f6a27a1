// What the tools draw in the view itself: debug lines, colliders, and a box about the selected entity.
#pragma once

#include "desk.hpp"
#include "scene/wires.hpp"
#include "throttle.hpp"

namespace rondo::tools {

/// Of the frame last drawn.
[[nodiscard]] Lens lensOf(player::Playing& playing);

class Markings {
public:
    /// Keeps the debug lines of the tick that has just run. A tick that is gone back to draws none, so those of recent
    /// ones stay too.
    void takeLines(const sim::Simulation& simulation);
    void draw(const Desk& desk, bool showsSelection);

private:
    std::vector<DebugLine> drawn_, colliders_, selection_;
    std::vector<std::uint64_t> drawnAt_; ///< The tick that each of `drawn_` belongs to, in order.
    Throttle throttle_;
    std::vector<render::OverlayVertex> triangles_;
};

} // namespace rondo::tools
