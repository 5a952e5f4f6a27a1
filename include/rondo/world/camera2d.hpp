// How a 2D camera follows and zooms. The simulation moves its entity, and sets its `CameraComponent::size`.
#pragma once

#include <rondo/world/component.hpp>

namespace rondo {

struct Camera2d {
    static constexpr ComponentId kId = ComponentId::Camera2d;

    Entity target;
    TextId targetTag{}; ///< Every active entity that has it is a target too.
    double offsetX = 0, offsetY = 0;
    double deadWidth = 0, deadHeight = 0; ///< The middle of the view, where a target can move and not be followed.
    double smoothing = 0;                 ///< The seconds in which it makes up 63% of the way.
    double margin = 2;                    ///< The least room around each of several targets.
    double zoom = 1;
    double minZoom = 0.25;    ///< As far out as it goes, to keep several targets in view.
    double aspect = 16.0 / 9; ///< The shape of its view, unless `Scenery::viewAspect` knows better.
    double left = 0, bottom = 0, right = 0, top = 0;
    bool bounded = false; ///< Whether the view stays within those four.

    double shownZoom = 1; ///< What it has got to, on its way to `zoom` or to the zoom that frames the targets.
    bool placed = false;  ///< Until it is, it jumps to its targets.
};

} // namespace rondo
