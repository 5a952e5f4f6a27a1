// Plays the world's `MusicTrack`.
#pragma once

#include "hearing.hpp"

#include <rondo/world/sound.hpp>

namespace rondo::player {

class Music {
public:
    void follow(const Hearing& hearing);

private:
    void start(const Hearing& hearing, const MusicTrack& track);

    std::optional<audio::Clip> clip_;
    MusicTrack track_; ///< As it was last seen. Its `asset` means nothing now.
    audio::VoiceId voice_ = audio::VoiceId::None;
};

} // namespace rondo::player
