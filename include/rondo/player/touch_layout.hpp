// The controls that a touch screen has in place of keys, for whoever draws them.
#pragma once

#include <string>
#include <vector>

namespace rondo::player {

/// In pixels from the top left of the view.
struct TouchLayout {
    struct Circle {
        double x = 0, y = 0, radius = 0;
        bool held = false;
        std::string label;
    };

    bool visible = false; ///< From the first finger on, until a key or a gamepad's button is pressed.
    /// A stick's rim and then its knob, if the game has one, and then the buttons, which have labels.
    std::vector<Circle> circles;
};

} // namespace rondo::player
