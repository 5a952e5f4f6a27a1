// Holds what the devices did until a tick takes it. However many ticks a display frame has, none or several,
// each event reaches exactly one.
#pragma once

#include "actions.hpp"

#include <rondo/platform/window.hpp>
#include <rondo/world/input.hpp>

namespace rondo::player {

class InputQueue {
public:
    void add(const platform::Event& event);
    /// Everything added since the last call. Valid until the next.
    [[nodiscard]] const InputFrame& take();

private:
    InputFrame pending_, taken_;
    Actions actions_;
};

} // namespace rondo::player
