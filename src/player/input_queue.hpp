// Holds what the devices did until a tick takes it. However many ticks a display frame has, none or several,
// each event reaches exactly one, and each press is a press of its own.
#pragma once

#include "actions.hpp"

#include <rondo/platform/window.hpp>

namespace rondo::player {

/// For the players at one machine. The devices' own events, and the pointer, are all the first one's.
class InputQueue {
public:
    explicit InputQueue(const Controls& controls, std::size_t players = 1);

    [[nodiscard]] std::span<Actions> players() { return players_; }

    void add(const platform::Event& event);
    /// While no ticks run, only what must still be true when they do counts: a key is down, a pad is gone.
    void addWhileStopped(const platform::Event& event);
    /// While the mouse is captured, its movement turns the view.
    void setCaptured(bool captured);

    /// What has been added since the last call, up to the second tap of a double one, which waits for the next.
    /// Valid until then.
    [[nodiscard]] InputFrame& take();

private:
    void moveMouse(const platform::Event& motion);
    void deliver(const InputEvent& event);
    void followPointer(const InputEvent& event);

    std::vector<Actions> players_;
    std::vector<InputEvent> pending_;
    InputFrame taken_;

    // As of the last event that was added
    bool captured_ = false;
    std::uint32_t mouseButtons_ = 0;
    double mouseX_ = 0, mouseY_ = 0;

    // As of the last that was taken
    double width_ = 1280, height_ = 720;
    bool locked_ = false;
    std::optional<ViewPoint> pointer_;
};

} // namespace rondo::player
