// What each part of the speakers is given in a frame.
#pragma once

#include "clips.hpp"

#include <rondo/audio/mixer.hpp>

namespace rondo::player {

struct Hearing {
    const World& world;
    std::size_t player;
    audio::Mixer& mixer;
    Clips& clips;
    audio::Listener listener;
    bool jumped; ///< In time: what lasts must find its place again.
};

/// A sound that is cut off takes this long to go, in seconds, and so does not click.
inline constexpr double kCutSeconds = 0.02;
/// What began no longer ago than this is played from its start, so that its attack is heard.
inline constexpr double kJustBegun = 0.25;

} // namespace rondo::player
