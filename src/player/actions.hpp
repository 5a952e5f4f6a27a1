// Turns keys and the first gamepad into the actions and axes that a character reads: jump, moveX and moveZ.
#pragma once

#include <rondo/world/input.hpp>

#include <array>
#include <bitset>

namespace rondo::player {

class Actions {
public:
    /// Fills in the frame's actions and axes, from its events and what was held before them.
    void apply(InputFrame& frame);

private:
    void follow(const InputEvent& event);

    std::bitset<16> held_; ///< By binding.
    std::array<double, 2> stick_{};
};

} // namespace rondo::player
