// Holds what the devices did until a tick takes it. However many ticks a display frame has, none or several,
// each event reaches exactly one.
#pragma once

#include "actions.hpp"

#include <rondo/platform/window.hpp>
#include <rondo/world/input.hpp>

namespace rondo::player {

class InputQueue {
public:
    /// `controls` must outlive the queue.
    explicit InputQueue(const Controls& controls) : actions_(controls) {}

    void add(const platform::Event& event);
    /// While no ticks run, only what must still be true when they do counts: a key has been let go, a pad is gone.
    void addWhileStopped(const platform::Event& event);
    /// The mouse moved while it was turning the view.
    void turn(double dx, double dy) { actions_.turn(dx, dy); }
    /// Everything added since the last call. Valid until the next.
    [[nodiscard]] InputFrame& take();

private:
    InputFrame pending_, taken_;
    Actions actions_;
};

} // namespace rondo::player
