// Plays "rumble" cues on the gamepads of the players at this machine.
#pragma once

#include <rondo/core/json_access.hpp>
#include <rondo/platform/window.hpp>

namespace rondo::player {

/// Stops whatever it has started when the game pauses or stops, since a motor goes by the clock on the wall.
class Rumbler {
public:
    /// With no window it does nothing.
    explicit Rumbler(platform::Window* window) : window_(window) {}

    /// On `pad`, unless the cue names one of its own.
    void play(const Json& cue, std::uint8_t pad) {
        pad = numberAt<std::uint8_t>(cue, "pad").value_or(pad);
        const auto number = [&](std::string_view key) { return child(cue, key).number; };
        if (window_ && window_->rumble(pad, number("strong"), number("weak"), number("seconds"))) started_ |= 1U << pad;
    }

    void stop() {
        for (std::uint8_t pad = 0; started_ != 0; pad++, started_ >>= 1U)
            if (started_ & 1U) window_->rumble(pad, 0, 0, 0);
    }

private:
    platform::Window* window_;
    std::uint32_t started_ = 0; ///< A bit for each pad.
};

} // namespace rondo::player
